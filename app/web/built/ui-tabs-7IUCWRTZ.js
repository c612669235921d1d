import{mc as o}from"./chunk-FFVOLCAC.js";export{o as tabs};
