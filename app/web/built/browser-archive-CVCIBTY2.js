import{r as o,s as r,t as m}from"./chunk-DUQGF5JF.js";export{o as archive,r as archived,m as clearArchive};
