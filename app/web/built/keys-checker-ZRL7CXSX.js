import{Va as o}from"./chunk-FFVOLCAC.js";export{o as Checker};
