import{cc as o,dc as r,ec as m,fc as p}from"./chunk-CYHM5PT7.js";export{r as catalogueAddress,m as keepLinked,o as languages,p as wantedLanguage};
