import{dc as o,ec as r}from"./chunk-3KEXENMY.js";export{r as coach,o as guide};
