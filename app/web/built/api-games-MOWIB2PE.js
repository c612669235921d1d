import{nb as o,ob as r,pb as m}from"./chunk-CYHM5PT7.js";export{r as changeGame,m as createGame,o as readGame};
