import{dc as o,ec as r,fc as m,gc as p}from"./chunk-RWZY4FG3.js";export{r as catalogueAddress,m as keepLinked,o as languages,p as wantedLanguage};
