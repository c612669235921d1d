import{Ea as o,Fa as r,Ga as m,Ha as p,Ia as t,Ja as i}from"./chunk-3KEXENMY.js";export{r as allSecrets,i as dropSecrets,p as keepSecrets,t as othersPlayedHere,o as secret,m as secretsForLink};
