import{hb as o,ib as r,jb as m,kb as p,lb as t,mb as i,nb as e}from"./chunk-32LL47TW.js";export{o as canSign,r as checker,m as findingOn,p as holdsKey,t as lacksShare,e as shareFor,i as signMove};
