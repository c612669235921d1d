import{Ba as o,Ca as r,Da as m}from"./chunk-2DMGATMT.js";export{r as findingsForAPlayer,m as forAPlayer,o as lookForAPlayer};
