import{a as o,b as r}from"./chunk-4LFHW5UP.js";import"./chunk-FFVOLCAC.js";export{o as challengeLink,r as screen};
