import{a as o,b as r}from"./chunk-IOZ2D7GT.js";import"./chunk-6OROZ24G.js";export{o as progress,r as screen};
