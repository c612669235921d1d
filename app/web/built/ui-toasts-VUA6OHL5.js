import{S as o,T as r}from"./chunk-DUQGF5JF.js";export{r as report,o as toast};
