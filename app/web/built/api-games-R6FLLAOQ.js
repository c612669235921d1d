import{pb as o,qb as r,rb as m}from"./chunk-2DMGATMT.js";export{r as changeGame,m as createGame,o as readGame};
