import{r as o,s as r,t as m}from"./chunk-SK5S2Q2D.js";export{o as archive,r as archived,m as clearArchive};
