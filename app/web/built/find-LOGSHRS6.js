import{a as o,b as r}from"./chunk-E2HN7SX6.js";import"./chunk-6QXDUKXX.js";export{o as challengeLink,r as screen};
