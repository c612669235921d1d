import{xc as o}from"./chunk-6QXDUKXX.js";export{o as explaining};
