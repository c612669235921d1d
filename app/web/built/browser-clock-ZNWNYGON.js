import{a as o,b as r}from"./chunk-CYHM5PT7.js";export{o as now,r as setClock};
