import{Lc as o,Mc as r,Nc as m,Oc as p}from"./chunk-DUQGF5JF.js";export{m as forkTerms,r as newTerms,p as rematchTerms,o as sealsForFree};
