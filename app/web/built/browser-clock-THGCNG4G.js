import{a as o,b as r}from"./chunk-HZBKAGVC.js";export{o as now,r as setClock};
