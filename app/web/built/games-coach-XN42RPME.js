import{wc as o,xc as r}from"./chunk-EHGBFHKH.js";export{r as coach,o as guide};
