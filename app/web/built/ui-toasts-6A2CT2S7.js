import{G as o,H as r}from"./chunk-3KEXENMY.js";export{r as report,o as toast};
