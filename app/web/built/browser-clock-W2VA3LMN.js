import{a as o,b as r}from"./chunk-6OROZ24G.js";export{o as now,r as setClock};
