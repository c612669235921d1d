import{Oc as o,Pc as r}from"./chunk-6OROZ24G.js";export{r as neighbour,o as usingKeys};
