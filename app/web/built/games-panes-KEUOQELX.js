import{Ac as o}from"./chunk-ISZNVWLK.js";export{o as panes};
