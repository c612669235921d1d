import{fd as o,gd as r}from"./chunk-6QXDUKXX.js";export{r as neighbour,o as usingKeys};
