import{uc as o}from"./chunk-OUA73Y7H.js";export{o as arrivals};
