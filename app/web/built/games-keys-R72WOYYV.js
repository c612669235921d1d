import{fd as o,gd as r}from"./chunk-RWZY4FG3.js";export{r as neighbour,o as usingKeys};
