import{a as o,b as r}from"./chunk-AR2ZIIT7.js";import"./chunk-EHGBFHKH.js";export{o as progress,r as screen};
