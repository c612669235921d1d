import{hd as o,id as r}from"./chunk-2DMGATMT.js";export{r as neighbour,o as usingKeys};
