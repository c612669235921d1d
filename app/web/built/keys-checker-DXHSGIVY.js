import{gb as o}from"./chunk-ISZNVWLK.js";export{o as Checker};
