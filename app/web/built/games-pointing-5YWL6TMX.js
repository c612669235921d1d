import{id as o}from"./chunk-EHGBFHKH.js";export{o as point};
