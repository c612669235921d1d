import{tc as o,uc as r}from"./chunk-CYHM5PT7.js";export{r as coach,o as guide};
