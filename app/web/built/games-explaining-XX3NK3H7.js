import{vc as o}from"./chunk-CYHM5PT7.js";export{o as explaining};
