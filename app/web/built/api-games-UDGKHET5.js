import{bb as o,cb as r,db as m}from"./chunk-3KEXENMY.js";export{r as changeGame,m as createGame,o as readGame};
