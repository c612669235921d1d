import{$b as p,Yb as o,Zb as r,_b as m,ac as t,bc as i}from"./chunk-CYHM5PT7.js";export{p as cancel,m as dismiss,r as onItsWay,o as outgoing,t as send,i as startOutbox};
