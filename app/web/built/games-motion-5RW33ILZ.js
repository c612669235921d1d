import{ad as o}from"./chunk-RWZY4FG3.js";export{o as motion};
