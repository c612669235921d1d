import{gd as o,hd as r}from"./chunk-ISZNVWLK.js";export{r as neighbour,o as usingKeys};
