import{Aa as r,Ba as m,za as o}from"./chunk-SK5S2Q2D.js";export{r as findingsForAPlayer,m as forAPlayer,o as lookForAPlayer};
