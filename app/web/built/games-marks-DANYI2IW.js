import{Ic as o}from"./chunk-3KEXENMY.js";export{o as markMove};
