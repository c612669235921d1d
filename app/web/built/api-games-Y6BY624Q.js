import{ob as o,pb as r,qb as m}from"./chunk-32LL47TW.js";export{r as changeGame,m as createGame,o as readGame};
