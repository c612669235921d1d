import{a as o,b as r}from"./chunk-OJZMOI6I.js";import"./chunk-YYT6PJRZ.js";export{o as challengeLink,r as screen};
