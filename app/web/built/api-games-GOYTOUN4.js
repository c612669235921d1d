import{ob as o,pb as r,qb as m}from"./chunk-EHGBFHKH.js";export{r as changeGame,m as createGame,o as readGame};
