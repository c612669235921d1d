import{a as o,b as r}from"./chunk-OQLAESXX.js";import"./chunk-RWZY4FG3.js";export{o as challengeLink,r as screen};
