import{S as o,T as r}from"./chunk-2DMGATMT.js";export{r as report,o as toast};
