import{S as o,T as r}from"./chunk-OUA73Y7H.js";export{r as report,o as toast};
