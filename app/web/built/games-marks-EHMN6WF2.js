import{ad as o}from"./chunk-EHGBFHKH.js";export{o as markMove};
