import{a as o,b as r}from"./chunk-RWZY4FG3.js";export{o as now,r as setClock};
