import{Lc as o,Mc as r,Nc as m,Oc as p}from"./chunk-OUA73Y7H.js";export{m as forkTerms,r as newTerms,p as rematchTerms,o as sealsForFree};
