import{$b as r,_b as o,ac as m,bc as p,cc as t,dc as i}from"./chunk-32LL47TW.js";export{p as cancel,m as dismiss,r as onItsWay,o as outgoing,t as send,i as startOutbox};
