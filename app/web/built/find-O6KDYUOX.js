import{a as o,b as r}from"./chunk-MBAF32B6.js";import"./chunk-CYHM5PT7.js";export{o as challengeLink,r as screen};
