import{a as o,b as r}from"./chunk-6QXDUKXX.js";export{o as now,r as setClock};
