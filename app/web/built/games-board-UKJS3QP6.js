import{Bc as o,Cc as r,Dc as m}from"./chunk-SK5S2Q2D.js";export{m as boardFor,r as framed,o as pictureWidth};
