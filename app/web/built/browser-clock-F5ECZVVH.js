import{a as o,b as r}from"./chunk-5GWL2EV2.js";export{o as now,r as setClock};
