import{fc as o}from"./chunk-3KEXENMY.js";export{o as explaining};
