import{zc as o}from"./chunk-NVSFK647.js";export{o as news};
