import{a as o,b as r}from"./chunk-DUQGF5JF.js";export{o as now,r as setClock};
