import{na as o,oa as r,pa as m}from"./chunk-3KEXENMY.js";export{r as findingsForAPlayer,m as forAPlayer,o as lookForAPlayer};
