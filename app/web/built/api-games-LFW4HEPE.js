import{bb as o,cb as r,db as m}from"./chunk-5GWL2EV2.js";export{r as changeGame,m as createGame,o as readGame};
