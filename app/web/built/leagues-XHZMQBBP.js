import{a as o,b as r}from"./chunk-I5RNTK2M.js";import"./chunk-DUQGF5JF.js";export{o as progress,r as screen};
