import{fc as o}from"./chunk-FFVOLCAC.js";export{o as explaining};
