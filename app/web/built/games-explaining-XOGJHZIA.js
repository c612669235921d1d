import{yc as o}from"./chunk-EHGBFHKH.js";export{o as explaining};
