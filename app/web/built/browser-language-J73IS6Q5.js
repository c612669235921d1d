import{fc as o,gc as r,hc as m,ic as p}from"./chunk-2DMGATMT.js";export{r as catalogueAddress,m as keepLinked,o as languages,p as wantedLanguage};
