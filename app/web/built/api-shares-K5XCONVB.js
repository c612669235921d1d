import{rb as o}from"./chunk-EHGBFHKH.js";export{o as revealShare};
