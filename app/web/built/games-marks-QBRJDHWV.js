import{bd as o}from"./chunk-2DMGATMT.js";export{o as markMove};
