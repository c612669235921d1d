import{vc as o,wc as r}from"./chunk-6QXDUKXX.js";export{r as coach,o as guide};
