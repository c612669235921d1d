import{Aa as r,Ba as m,za as o}from"./chunk-6QXDUKXX.js";export{r as findingsForAPlayer,m as forAPlayer,o as lookForAPlayer};
