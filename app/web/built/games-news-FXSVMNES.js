import{zc as o}from"./chunk-EHGBFHKH.js";export{o as news};
