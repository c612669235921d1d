import{wc as o,xc as r}from"./chunk-32LL47TW.js";export{r as coach,o as guide};
