import{Fc as o}from"./chunk-EHGBFHKH.js";export{o as tabs};
