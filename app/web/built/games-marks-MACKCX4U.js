import{$c as o}from"./chunk-DUQGF5JF.js";export{o as markMove};
