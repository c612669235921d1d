import{gd as o,hd as r}from"./chunk-32LL47TW.js";export{r as neighbour,o as usingKeys};
