import{a as o,b as r}from"./chunk-F5NZM22E.js";import"./chunk-Y6ZBBW3F.js";export{o as progress,r as screen};
