import{r as o,s as r,t as m}from"./chunk-RWZY4FG3.js";export{o as archive,r as archived,m as clearArchive};
