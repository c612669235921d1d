import{fd as o,gd as r}from"./chunk-DUQGF5JF.js";export{r as neighbour,o as usingKeys};
