import{a as o,b as r}from"./chunk-32LL47TW.js";export{o as now,r as setClock};
