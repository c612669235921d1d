import{Ac as r,Bc as m,zc as o}from"./chunk-CYHM5PT7.js";export{m as boardFor,r as framed,o as pictureWidth};
