import{yc as o}from"./chunk-NVSFK647.js";export{o as explaining};
