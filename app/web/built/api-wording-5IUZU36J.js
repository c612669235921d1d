import{Aa as r,Ba as m,za as o}from"./chunk-Y6ZBBW3F.js";export{r as findingsForAPlayer,m as forAPlayer,o as lookForAPlayer};
