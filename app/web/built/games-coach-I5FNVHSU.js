import{wc as o,xc as r}from"./chunk-NVSFK647.js";export{r as coach,o as guide};
