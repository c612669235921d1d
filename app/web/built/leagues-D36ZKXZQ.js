import{a as o,b as r}from"./chunk-TXTODXZD.js";import"./chunk-RWZY4FG3.js";export{o as progress,r as screen};
