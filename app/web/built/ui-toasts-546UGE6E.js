import{S as o,T as r}from"./chunk-SK5S2Q2D.js";export{r as report,o as toast};
