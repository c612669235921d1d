import{a as o,b as r}from"./chunk-SYOPXAMA.js";import"./chunk-3KEXENMY.js";export{o as progress,r as screen};
