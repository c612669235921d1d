import{G as o,H as r}from"./chunk-5GWL2EV2.js";export{r as report,o as toast};
