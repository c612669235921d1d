import{S as o,T as r}from"./chunk-ISZNVWLK.js";export{r as report,o as toast};
