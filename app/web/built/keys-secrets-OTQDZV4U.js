import{Ra as o,Sa as r,Ta as m,Ua as p,Va as t,Wa as i}from"./chunk-32LL47TW.js";export{r as allSecrets,i as dropSecrets,p as keepSecrets,t as othersPlayedHere,o as secret,m as secretsForLink};
