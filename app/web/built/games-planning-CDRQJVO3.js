import{id as o}from"./chunk-GS47VL4D.js";export{o as planning};
