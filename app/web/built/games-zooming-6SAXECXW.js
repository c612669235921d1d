import{ic as o}from"./chunk-3KEXENMY.js";export{o as zooming};
