import{a as o,b as r}from"./chunk-Y6ZBBW3F.js";export{o as now,r as setClock};
