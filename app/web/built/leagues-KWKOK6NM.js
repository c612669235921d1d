import{a as o,b as r}from"./chunk-SSIVT6ZC.js";import"./chunk-2DMGATMT.js";export{o as progress,r as screen};
