import{dc as o,ec as r}from"./chunk-YYT6PJRZ.js";export{r as coach,o as guide};
