import{rb as o}from"./chunk-ISZNVWLK.js";export{o as revealShare};
