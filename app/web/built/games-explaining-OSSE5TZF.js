import{yc as o}from"./chunk-HZBKAGVC.js";export{o as explaining};
