import{S as o,T as r}from"./chunk-HZBKAGVC.js";export{r as report,o as toast};
