import{r as o,s as r,t as m}from"./chunk-32LL47TW.js";export{o as archive,r as archived,m as clearArchive};
