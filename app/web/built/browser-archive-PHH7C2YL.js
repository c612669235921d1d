import{r as o,s as r,t as m}from"./chunk-Y6ZBBW3F.js";export{o as archive,r as archived,m as clearArchive};
