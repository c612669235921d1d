import{ec as o,fc as r,gc as m,hc as p}from"./chunk-EHGBFHKH.js";export{r as catalogueAddress,m as keepLinked,o as languages,p as wantedLanguage};
