import{Bc as o}from"./chunk-ISZNVWLK.js";export{o as zooming};
