import{dc as o,ec as r}from"./chunk-FFVOLCAC.js";export{r as coach,o as guide};
