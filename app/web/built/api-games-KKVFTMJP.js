import{nb as o,ob as r,pb as m}from"./chunk-6QXDUKXX.js";export{r as changeGame,m as createGame,o as readGame};
