import{Fc as o}from"./chunk-HZBKAGVC.js";export{o as tabs};
