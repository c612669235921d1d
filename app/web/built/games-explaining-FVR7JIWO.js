import{yc as o}from"./chunk-ISZNVWLK.js";export{o as explaining};
