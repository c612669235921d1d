import{S as o,T as r}from"./chunk-6QXDUKXX.js";export{r as report,o as toast};
