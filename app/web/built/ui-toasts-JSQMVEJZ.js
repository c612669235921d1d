import{G as o,H as r}from"./chunk-YYT6PJRZ.js";export{r as report,o as toast};
