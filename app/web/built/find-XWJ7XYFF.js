import{a as o,b as r}from"./chunk-DONMWL7M.js";import"./chunk-2DMGATMT.js";export{o as challengeLink,r as screen};
