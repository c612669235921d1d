import{r as o,s as r,t as m}from"./chunk-6OROZ24G.js";export{o as archive,r as archived,m as clearArchive};
