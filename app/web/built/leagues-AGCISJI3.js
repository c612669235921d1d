import{a as o,b as r}from"./chunk-EUEXE6LY.js";import"./chunk-32LL47TW.js";export{o as progress,r as screen};
