import{Mc as o,Nc as r,Oc as m,Pc as p}from"./chunk-32LL47TW.js";export{m as forkTerms,r as newTerms,p as rematchTerms,o as sealsForFree};
