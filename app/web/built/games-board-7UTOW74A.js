import{Cc as o,Dc as r,Ec as m}from"./chunk-32LL47TW.js";export{m as boardFor,r as framed,o as pictureWidth};
