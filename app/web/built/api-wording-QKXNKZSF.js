import{Aa as o,Ba as r,Ca as m}from"./chunk-32LL47TW.js";export{r as findingsForAPlayer,m as forAPlayer,o as lookForAPlayer};
