import{ib as o,jb as r,kb as m,lb as p,mb as t,nb as i,ob as e}from"./chunk-2DMGATMT.js";export{o as canSign,r as checker,m as findingOn,p as holdsKey,t as lacksShare,e as shareFor,i as signMove};
