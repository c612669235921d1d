import{Lc as o,Mc as r,Nc as m,Oc as p}from"./chunk-RWZY4FG3.js";export{m as forkTerms,r as newTerms,p as rematchTerms,o as sealsForFree};
