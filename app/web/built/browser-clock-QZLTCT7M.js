import{a as o,b as r}from"./chunk-ISZNVWLK.js";export{o as now,r as setClock};
