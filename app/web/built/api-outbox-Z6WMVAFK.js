import{$b as m,Zb as o,_b as r,ac as p,bc as t,cc as i}from"./chunk-OUA73Y7H.js";export{p as cancel,m as dismiss,r as onItsWay,o as outgoing,t as send,i as startOutbox};
