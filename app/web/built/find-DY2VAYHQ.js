import{a as o,b as r}from"./chunk-QL4RVHHU.js";import"./chunk-OUA73Y7H.js";export{o as challengeLink,r as screen};
