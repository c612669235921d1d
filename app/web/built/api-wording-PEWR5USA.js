import{Aa as r,Ba as m,za as o}from"./chunk-RWZY4FG3.js";export{r as findingsForAPlayer,m as forAPlayer,o as lookForAPlayer};
