import{dc as o,ec as r,fc as m,gc as p}from"./chunk-OUA73Y7H.js";export{r as catalogueAddress,m as keepLinked,o as languages,p as wantedLanguage};
