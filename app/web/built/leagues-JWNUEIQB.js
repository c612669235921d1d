import{a as o,b as r}from"./chunk-KACFRSWX.js";import"./chunk-HZBKAGVC.js";export{o as progress,r as screen};
