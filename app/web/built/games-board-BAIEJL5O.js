import{Bc as o,Cc as r,Dc as m}from"./chunk-RWZY4FG3.js";export{m as boardFor,r as framed,o as pictureWidth};
