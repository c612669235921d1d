import{Bc as o,Cc as r,Dc as m}from"./chunk-6QXDUKXX.js";export{m as boardFor,r as framed,o as pictureWidth};
