import{a as o,b as r}from"./chunk-GS47VL4D.js";export{o as now,r as setClock};
