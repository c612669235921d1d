import{$a as i,Wa as o,Xa as r,Ya as m,Za as p,_a as t,ab as e}from"./chunk-3KEXENMY.js";export{o as canSign,r as checker,m as findingOn,p as holdsKey,t as lacksShare,e as shareFor,i as signMove};
