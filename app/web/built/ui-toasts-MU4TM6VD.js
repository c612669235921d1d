import{S as o,T as r}from"./chunk-NVSFK647.js";export{r as report,o as toast};
