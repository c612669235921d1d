import{Aa as r,Ba as m,za as o}from"./chunk-OUA73Y7H.js";export{r as findingsForAPlayer,m as forAPlayer,o as lookForAPlayer};
