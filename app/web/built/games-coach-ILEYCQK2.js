import{wc as o,xc as r}from"./chunk-ISZNVWLK.js";export{r as coach,o as guide};
