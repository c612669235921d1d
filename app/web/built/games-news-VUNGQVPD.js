import{gc as o}from"./chunk-FFVOLCAC.js";export{o as news};
