import{jc as o,kc as r,lc as m}from"./chunk-3KEXENMY.js";export{m as boardFor,r as framed,o as pictureWidth};
