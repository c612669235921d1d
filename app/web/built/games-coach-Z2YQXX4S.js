import{vc as o,wc as r}from"./chunk-GS47VL4D.js";export{r as coach,o as guide};
