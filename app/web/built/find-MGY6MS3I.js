import{a as o,b as r}from"./chunk-PVP4MKOJ.js";import"./chunk-3KEXENMY.js";export{o as challengeLink,r as screen};
