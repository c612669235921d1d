import{fd as o,gd as r}from"./chunk-SK5S2Q2D.js";export{r as neighbour,o as usingKeys};
