import{a as o,b as r}from"./chunk-4BV3DBDW.js";import"./chunk-NVSFK647.js";export{o as challengeLink,r as screen};
