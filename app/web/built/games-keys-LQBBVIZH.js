import{gd as o,hd as r}from"./chunk-HZBKAGVC.js";export{r as neighbour,o as usingKeys};
