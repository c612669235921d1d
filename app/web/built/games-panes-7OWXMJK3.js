import{zc as o}from"./chunk-SK5S2Q2D.js";export{o as panes};
