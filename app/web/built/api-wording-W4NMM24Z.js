import{Aa as r,Ba as m,za as o}from"./chunk-GS47VL4D.js";export{r as findingsForAPlayer,m as forAPlayer,o as lookForAPlayer};
