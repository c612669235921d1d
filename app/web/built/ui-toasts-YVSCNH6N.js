import{S as o,T as r}from"./chunk-EHGBFHKH.js";export{r as report,o as toast};
