import{Ac as o}from"./chunk-EHGBFHKH.js";export{o as panes};
