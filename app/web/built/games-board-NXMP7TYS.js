import{Bc as o,Cc as r,Dc as m}from"./chunk-GS47VL4D.js";export{m as boardFor,r as framed,o as pictureWidth};
