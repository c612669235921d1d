import{hc as o}from"./chunk-FFVOLCAC.js";export{o as panes};
