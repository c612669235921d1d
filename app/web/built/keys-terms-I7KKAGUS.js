import{tc as o,uc as r,vc as m,wc as p}from"./chunk-3KEXENMY.js";export{m as forkTerms,r as newTerms,p as rematchTerms,o as sealsForFree};
