import{vc as o}from"./chunk-HZBKAGVC.js";export{o as arrivals};
