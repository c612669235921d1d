import{a as o,b as r}from"./chunk-OUA73Y7H.js";export{o as now,r as setClock};
