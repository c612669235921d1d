import{nb as o,ob as r,pb as m}from"./chunk-OUA73Y7H.js";export{r as changeGame,m as createGame,o as readGame};
