import{bb as o,cb as r,db as m}from"./chunk-6OROZ24G.js";export{r as changeGame,m as createGame,o as readGame};
