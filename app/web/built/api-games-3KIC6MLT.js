import{ob as o,pb as r,qb as m}from"./chunk-NVSFK647.js";export{r as changeGame,m as createGame,o as readGame};
