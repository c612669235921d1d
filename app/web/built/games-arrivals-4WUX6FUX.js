import{vc as o}from"./chunk-EHGBFHKH.js";export{o as arrivals};
