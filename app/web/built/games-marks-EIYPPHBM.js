import{$c as o}from"./chunk-Y6ZBBW3F.js";export{o as markMove};
