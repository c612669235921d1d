import{Bc as o}from"./chunk-2DMGATMT.js";export{o as panes};
