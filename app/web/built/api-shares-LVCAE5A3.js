import{eb as o}from"./chunk-FFVOLCAC.js";export{o as revealShare};
