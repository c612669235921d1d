import{a as o,b as r}from"./chunk-FFVOLCAC.js";export{o as now,r as setClock};
