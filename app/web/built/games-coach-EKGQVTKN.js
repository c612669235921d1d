import{vc as o,wc as r}from"./chunk-OUA73Y7H.js";export{r as coach,o as guide};
