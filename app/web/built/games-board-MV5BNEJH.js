import{Dc as o,Ec as r,Fc as m}from"./chunk-2DMGATMT.js";export{m as boardFor,r as framed,o as pictureWidth};
