import{Jc as o,Kc as r,Lc as m,Mc as p}from"./chunk-CYHM5PT7.js";export{m as forkTerms,r as newTerms,p as rematchTerms,o as sealsForFree};
