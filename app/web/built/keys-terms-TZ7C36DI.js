import{Nc as o,Oc as r,Pc as m,Qc as p}from"./chunk-2DMGATMT.js";export{m as forkTerms,r as newTerms,p as rematchTerms,o as sealsForFree};
