import{S as o,T as r}from"./chunk-Y6ZBBW3F.js";export{r as report,o as toast};
