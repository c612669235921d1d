import{a as o,b as r}from"./chunk-EHGBFHKH.js";export{o as now,r as setClock};
