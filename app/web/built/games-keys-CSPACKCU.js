import{gd as o,hd as r}from"./chunk-EHGBFHKH.js";export{r as neighbour,o as usingKeys};
