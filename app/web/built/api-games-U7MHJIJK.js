import{nb as o,ob as r,pb as m}from"./chunk-GS47VL4D.js";export{r as changeGame,m as createGame,o as readGame};
