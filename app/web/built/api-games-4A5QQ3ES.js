import{bb as o,cb as r,db as m}from"./chunk-FFVOLCAC.js";export{r as changeGame,m as createGame,o as readGame};
