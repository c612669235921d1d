import{$b as o,ac as r,bc as m,cc as p,dc as t,ec as i}from"./chunk-2DMGATMT.js";export{p as cancel,m as dismiss,r as onItsWay,o as outgoing,t as send,i as startOutbox};
