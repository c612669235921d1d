import{wc as o,xc as r}from"./chunk-HZBKAGVC.js";export{r as coach,o as guide};
