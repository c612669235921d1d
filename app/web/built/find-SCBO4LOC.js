import{a as o,b as r}from"./chunk-UWV7GCIG.js";import"./chunk-HZBKAGVC.js";export{o as challengeLink,r as screen};
