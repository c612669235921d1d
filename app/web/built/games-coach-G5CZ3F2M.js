import{vc as o,wc as r}from"./chunk-RWZY4FG3.js";export{r as coach,o as guide};
