import{a as o,b as r}from"./chunk-EC5LIFP4.js";import"./chunk-5GWL2EV2.js";export{o as progress,r as screen};
