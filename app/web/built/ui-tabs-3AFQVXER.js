import{Fc as o}from"./chunk-NVSFK647.js";export{o as tabs};
