import{S as o,T as r}from"./chunk-32LL47TW.js";export{r as report,o as toast};
