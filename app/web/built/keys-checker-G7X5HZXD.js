import{Va as o}from"./chunk-5GWL2EV2.js";export{o as Checker};
