import{id as o}from"./chunk-HZBKAGVC.js";export{o as point};
