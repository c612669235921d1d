import{qb as o}from"./chunk-DUQGF5JF.js";export{o as revealShare};
