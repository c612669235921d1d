import{r as o,s as r,t as m}from"./chunk-OUA73Y7H.js";export{o as archive,r as archived,m as clearArchive};
