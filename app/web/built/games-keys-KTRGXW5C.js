import{fd as o,gd as r}from"./chunk-GS47VL4D.js";export{r as neighbour,o as usingKeys};
