import{jc as o,kc as r,lc as m}from"./chunk-5GWL2EV2.js";export{m as boardFor,r as framed,o as pictureWidth};
