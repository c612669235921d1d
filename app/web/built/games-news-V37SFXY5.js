import{yc as o}from"./chunk-OUA73Y7H.js";export{o as news};
