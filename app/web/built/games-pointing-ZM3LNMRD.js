import{Qc as o}from"./chunk-FFVOLCAC.js";export{o as point};
