import{vc as o,wc as r}from"./chunk-DUQGF5JF.js";export{r as coach,o as guide};
