import{G as o,H as r}from"./chunk-6OROZ24G.js";export{r as report,o as toast};
