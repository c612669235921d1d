import{jd as o}from"./chunk-ISZNVWLK.js";export{o as planning};
