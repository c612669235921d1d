import{ec as o,fc as r,gc as m,hc as p}from"./chunk-32LL47TW.js";export{r as catalogueAddress,m as keepLinked,o as languages,p as wantedLanguage};
