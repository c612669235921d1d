import{nb as o,ob as r,pb as m}from"./chunk-SK5S2Q2D.js";export{r as changeGame,m as createGame,o as readGame};
