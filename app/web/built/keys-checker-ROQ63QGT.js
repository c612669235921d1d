import{Va as o}from"./chunk-6OROZ24G.js";export{o as Checker};
