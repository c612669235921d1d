import{ad as o}from"./chunk-HZBKAGVC.js";export{o as markMove};
