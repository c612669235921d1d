import{Oc as o,Pc as r}from"./chunk-5GWL2EV2.js";export{r as neighbour,o as usingKeys};
