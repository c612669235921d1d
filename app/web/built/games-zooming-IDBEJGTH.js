import{Bc as o}from"./chunk-EHGBFHKH.js";export{o as zooming};
