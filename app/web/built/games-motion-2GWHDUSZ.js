import{bd as o}from"./chunk-ISZNVWLK.js";export{o as motion};
