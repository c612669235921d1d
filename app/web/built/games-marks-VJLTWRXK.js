import{$c as o}from"./chunk-GS47VL4D.js";export{o as markMove};
