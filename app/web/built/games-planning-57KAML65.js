import{jd as o}from"./chunk-HZBKAGVC.js";export{o as planning};
