import{ad as o}from"./chunk-ISZNVWLK.js";export{o as markMove};
