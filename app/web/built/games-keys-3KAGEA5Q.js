import{cd as o,dd as r}from"./chunk-CYHM5PT7.js";export{r as neighbour,o as usingKeys};
