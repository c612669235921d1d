import{a as o,b as r}from"./chunk-U57K72IY.js";import"./chunk-ISZNVWLK.js";export{o as progress,r as screen};
