import{bd as o}from"./chunk-NVSFK647.js";export{o as motion};
