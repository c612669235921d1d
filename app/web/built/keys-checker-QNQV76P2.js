import{gb as o}from"./chunk-HZBKAGVC.js";export{o as Checker};
