import{jd as o}from"./chunk-EHGBFHKH.js";export{o as planning};
