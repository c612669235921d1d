import{a as o,b as r}from"./chunk-YYT6PJRZ.js";export{o as now,r as setClock};
