import{a as o,b as r}from"./chunk-BTU2VPNI.js";import"./chunk-GS47VL4D.js";export{o as challengeLink,r as screen};
