import{Bc as o,Cc as r,Dc as m}from"./chunk-OUA73Y7H.js";export{m as boardFor,r as framed,o as pictureWidth};
