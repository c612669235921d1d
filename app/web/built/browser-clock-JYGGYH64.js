import{a as o,b as r}from"./chunk-2DMGATMT.js";export{o as now,r as setClock};
