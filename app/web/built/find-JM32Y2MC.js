import{a as o,b as r}from"./chunk-7TOZWLT2.js";import"./chunk-DUQGF5JF.js";export{o as challengeLink,r as screen};
