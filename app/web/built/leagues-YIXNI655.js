import{a as o,b as r}from"./chunk-IKKXWBZD.js";import"./chunk-SK5S2Q2D.js";export{o as progress,r as screen};
