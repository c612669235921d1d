import{S as o,T as r}from"./chunk-RWZY4FG3.js";export{r as report,o as toast};
