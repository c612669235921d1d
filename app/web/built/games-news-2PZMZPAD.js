import{zc as o}from"./chunk-HZBKAGVC.js";export{o as news};
