import{G as o,H as r}from"./chunk-CYHM5PT7.js";export{r as report,o as toast};
