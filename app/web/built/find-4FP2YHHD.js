import{a as o,b as r}from"./chunk-TCAWPCDI.js";import"./chunk-5GWL2EV2.js";export{o as challengeLink,r as screen};
