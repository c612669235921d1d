import{r as o,s as r,t as m}from"./chunk-GS47VL4D.js";export{o as archive,r as archived,m as clearArchive};
