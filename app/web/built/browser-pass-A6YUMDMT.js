import{c as o,d as r,e as m,f as p}from"./chunk-32LL47TW.js";export{p as closePass,m as dropPass,o as pass,r as settlePass};
