import{a as o,b as r}from"./chunk-SK5S2Q2D.js";export{o as now,r as setClock};
