import{a as o,b as r}from"./chunk-7VCSMETH.js";import"./chunk-32LL47TW.js";export{o as challengeLink,r as screen};
