import{a as o,b as r}from"./chunk-BYMWZQ6Z.js";import"./chunk-ISZNVWLK.js";export{o as challengeLink,r as screen};
