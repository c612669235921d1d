import{a as o,b as r}from"./chunk-3KEXENMY.js";export{o as now,r as setClock};
