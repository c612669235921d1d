import{Oc as o,Pc as r}from"./chunk-YYT6PJRZ.js";export{r as neighbour,o as usingKeys};
