import{kd as o}from"./chunk-2DMGATMT.js";export{o as planning};
