import{g as o,h as r,i as m,j as p}from"./chunk-32LL47TW.js";export{o as recall,r as remember,p as remembered,m as saveUnsaved};
