import{a as o,b as r}from"./chunk-X32B55OR.js";import"./chunk-Y6ZBBW3F.js";export{o as challengeLink,r as screen};
