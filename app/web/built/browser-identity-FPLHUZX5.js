import{k as o,l as r,m,n as p,o as t,p as i,q as e}from"./chunk-32LL47TW.js";export{t as become,p as dropAside,o as me,e as onIdentity,m as playersAside,r as refusedPlayer,i as reliesOn};
