import{a as o,b as r}from"./chunk-4ZRFCCTA.js";import"./chunk-EHGBFHKH.js";export{o as challengeLink,r as screen};
