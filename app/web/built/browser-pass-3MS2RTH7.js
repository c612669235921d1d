import{c as o,d as r,e as m,f as p}from"./chunk-OUA73Y7H.js";export{p as closePass,m as dropPass,o as pass,r as settlePass};
