import{dc as o,ec as r}from"./chunk-6OROZ24G.js";export{r as coach,o as guide};
