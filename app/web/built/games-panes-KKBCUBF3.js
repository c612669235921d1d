import{Ac as o}from"./chunk-HZBKAGVC.js";export{o as panes};
