import{fd as o,gd as r}from"./chunk-Y6ZBBW3F.js";export{r as neighbour,o as usingKeys};
