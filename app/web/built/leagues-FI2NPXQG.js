import{a as o,b as r}from"./chunk-HDAU55XW.js";import"./chunk-OUA73Y7H.js";export{o as progress,r as screen};
