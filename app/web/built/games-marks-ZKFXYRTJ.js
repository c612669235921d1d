import{Ic as o}from"./chunk-FFVOLCAC.js";export{o as markMove};
