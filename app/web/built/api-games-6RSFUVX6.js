import{nb as o,ob as r,pb as m}from"./chunk-Y6ZBBW3F.js";export{r as changeGame,m as createGame,o as readGame};
