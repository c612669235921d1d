import{Rc as o}from"./chunk-FFVOLCAC.js";export{o as planning};
