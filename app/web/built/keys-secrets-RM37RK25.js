import{Sa as o,Ta as r,Ua as m,Va as p,Wa as t,Xa as i}from"./chunk-2DMGATMT.js";export{r as allSecrets,i as dropSecrets,p as keepSecrets,t as othersPlayedHere,o as secret,m as secretsForLink};
