import{xc as o,yc as r}from"./chunk-2DMGATMT.js";export{r as coach,o as guide};
