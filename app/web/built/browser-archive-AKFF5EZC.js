import{r as o,s as r,t as m}from"./chunk-6QXDUKXX.js";export{o as archive,r as archived,m as clearArchive};
