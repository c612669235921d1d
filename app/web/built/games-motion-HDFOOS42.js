import{bd as o}from"./chunk-HZBKAGVC.js";export{o as motion};
