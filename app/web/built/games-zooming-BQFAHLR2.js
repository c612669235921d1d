import{ic as o}from"./chunk-FFVOLCAC.js";export{o as zooming};
