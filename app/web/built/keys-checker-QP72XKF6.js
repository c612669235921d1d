import{gb as o}from"./chunk-EHGBFHKH.js";export{o as Checker};
