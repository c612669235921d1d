import{a as o,b as r}from"./chunk-NVSFK647.js";export{o as now,r as setClock};
