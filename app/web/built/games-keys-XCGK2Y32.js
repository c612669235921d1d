import{fd as o,gd as r}from"./chunk-OUA73Y7H.js";export{r as neighbour,o as usingKeys};
