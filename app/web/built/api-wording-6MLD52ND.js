import{Aa as r,Ba as m,za as o}from"./chunk-CYHM5PT7.js";export{r as findingsForAPlayer,m as forAPlayer,o as lookForAPlayer};
