import{r as o,s as r,t as m}from"./chunk-CYHM5PT7.js";export{o as archive,r as archived,m as clearArchive};
