import{a as o,b as r}from"./chunk-A2TOR2CR.js";import"./chunk-SK5S2Q2D.js";export{o as challengeLink,r as screen};
