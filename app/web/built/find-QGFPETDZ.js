import{a as o,b as r}from"./chunk-U6MRZXQ2.js";import"./chunk-6OROZ24G.js";export{o as challengeLink,r as screen};
