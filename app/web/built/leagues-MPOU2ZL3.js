import{a as o,b as r}from"./chunk-H27ULRCS.js";import"./chunk-GS47VL4D.js";export{o as progress,r as screen};
