import{Bc as o,Cc as r,Dc as m}from"./chunk-DUQGF5JF.js";export{m as boardFor,r as framed,o as pictureWidth};
