import{id as o}from"./chunk-ISZNVWLK.js";export{o as point};
