import{Jc as o}from"./chunk-FFVOLCAC.js";export{o as motion};
