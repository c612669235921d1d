import{cc as o}from"./chunk-FFVOLCAC.js";export{o as arrivals};
