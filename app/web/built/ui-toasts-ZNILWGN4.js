import{G as o,H as r}from"./chunk-GS47VL4D.js";export{r as report,o as toast};
