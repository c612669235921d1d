import{Qa as o,Ra as r,Sa as m,Ta as p,Ua as t,Va as i}from"./chunk-OUA73Y7H.js";export{r as allSecrets,i as dropSecrets,p as keepSecrets,t as othersPlayedHere,o as secret,m as secretsForLink};
