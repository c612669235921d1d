import{G as o,H as r}from"./chunk-FFVOLCAC.js";export{r as report,o as toast};
