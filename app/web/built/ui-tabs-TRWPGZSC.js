import{Fc as o}from"./chunk-ISZNVWLK.js";export{o as tabs};
