import{dc as o,ec as r}from"./chunk-5GWL2EV2.js";export{r as coach,o as guide};
