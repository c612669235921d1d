import{gd as o,hd as r}from"./chunk-NVSFK647.js";export{r as neighbour,o as usingKeys};
