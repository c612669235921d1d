import{g as o,h as r,i as m,j as p}from"./chunk-OUA73Y7H.js";export{o as recall,r as remember,p as remembered,m as saveUnsaved};
