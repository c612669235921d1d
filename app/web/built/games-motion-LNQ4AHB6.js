import{ad as o}from"./chunk-OUA73Y7H.js";export{o as motion};
