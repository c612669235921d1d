import{na as o,oa as r,pa as m}from"./chunk-5GWL2EV2.js";export{r as findingsForAPlayer,m as forAPlayer,o as lookForAPlayer};
