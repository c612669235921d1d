import{Oc as o,Pc as r}from"./chunk-FFVOLCAC.js";export{r as neighbour,o as usingKeys};
