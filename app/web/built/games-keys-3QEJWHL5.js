import{Oc as o,Pc as r}from"./chunk-3KEXENMY.js";export{r as neighbour,o as usingKeys};
