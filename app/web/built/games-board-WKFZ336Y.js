import{Bc as o,Cc as r,Dc as m}from"./chunk-Y6ZBBW3F.js";export{m as boardFor,r as framed,o as pictureWidth};
