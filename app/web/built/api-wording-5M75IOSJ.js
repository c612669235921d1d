import{Aa as r,Ba as m,za as o}from"./chunk-DUQGF5JF.js";export{r as findingsForAPlayer,m as forAPlayer,o as lookForAPlayer};
