import{r as o,s as r,t as m}from"./chunk-YYT6PJRZ.js";export{o as archive,r as archived,m as clearArchive};
