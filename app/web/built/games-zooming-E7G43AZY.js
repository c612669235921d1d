import{Bc as o}from"./chunk-32LL47TW.js";export{o as zooming};
