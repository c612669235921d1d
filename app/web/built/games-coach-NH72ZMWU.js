import{vc as o,wc as r}from"./chunk-Y6ZBBW3F.js";export{r as coach,o as guide};
