import{bb as o,cb as r,db as m}from"./chunk-YYT6PJRZ.js";export{r as changeGame,m as createGame,o as readGame};
