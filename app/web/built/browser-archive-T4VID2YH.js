import{r as o,s as r,t as m}from"./chunk-5GWL2EV2.js";export{o as archive,r as archived,m as clearArchive};
