import{a as o,b as r}from"./chunk-GP56RYA2.js";import"./chunk-FFVOLCAC.js";export{o as progress,r as screen};
