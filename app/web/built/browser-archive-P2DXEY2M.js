import{r as o,s as r,t as m}from"./chunk-2DMGATMT.js";export{o as archive,r as archived,m as clearArchive};
