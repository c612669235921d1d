import{xc as o}from"./chunk-GS47VL4D.js";export{o as explaining};
