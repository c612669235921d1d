import{Mb as o,Nb as r,Ob as m,Pb as p,Qb as t,Rb as i}from"./chunk-3KEXENMY.js";export{p as cancel,m as dismiss,r as onItsWay,o as outgoing,t as send,i as startOutbox};
