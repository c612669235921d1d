import{fb as o}from"./chunk-OUA73Y7H.js";export{o as Checker};
