import{fc as o}from"./chunk-YYT6PJRZ.js";export{o as explaining};
