import{Qa as o,Ra as r,Sa as m,Ta as p,Ua as t,Va as i}from"./chunk-RWZY4FG3.js";export{r as allSecrets,i as dropSecrets,p as keepSecrets,t as othersPlayedHere,o as secret,m as secretsForLink};
