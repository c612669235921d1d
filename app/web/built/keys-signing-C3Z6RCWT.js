import{gb as o,hb as r,ib as m,jb as p,kb as t,lb as i,mb as e}from"./chunk-OUA73Y7H.js";export{o as canSign,r as checker,m as findingOn,p as holdsKey,t as lacksShare,e as shareFor,i as signMove};
