import{bd as o}from"./chunk-EHGBFHKH.js";export{o as motion};
