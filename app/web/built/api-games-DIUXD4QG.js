import{nb as o,ob as r,pb as m}from"./chunk-RWZY4FG3.js";export{r as changeGame,m as createGame,o as readGame};
