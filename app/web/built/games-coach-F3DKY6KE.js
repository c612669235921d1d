import{vc as o,wc as r}from"./chunk-SK5S2Q2D.js";export{r as coach,o as guide};
