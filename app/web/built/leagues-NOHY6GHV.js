import{a as o,b as r}from"./chunk-U3YU6WQR.js";import"./chunk-6QXDUKXX.js";export{o as progress,r as screen};
