import{rb as o}from"./chunk-HZBKAGVC.js";export{o as revealShare};
