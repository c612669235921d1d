import{a as o,b as r}from"./chunk-VVM7DTHN.js";import"./chunk-NVSFK647.js";export{o as progress,r as screen};
