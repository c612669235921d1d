import{a as o,b as r}from"./chunk-6HHKRHBJ.js";import"./chunk-CYHM5PT7.js";export{o as progress,r as screen};
