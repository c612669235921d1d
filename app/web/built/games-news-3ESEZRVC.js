import{zc as o}from"./chunk-ISZNVWLK.js";export{o as news};
