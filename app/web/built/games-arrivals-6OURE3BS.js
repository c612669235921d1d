import{vc as o}from"./chunk-ISZNVWLK.js";export{o as arrivals};
