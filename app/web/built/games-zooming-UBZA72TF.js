import{Bc as o}from"./chunk-HZBKAGVC.js";export{o as zooming};
