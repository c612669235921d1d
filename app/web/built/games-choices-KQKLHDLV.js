import{cd as o,dd as r,ed as m,fd as p}from"./chunk-32LL47TW.js";export{o as byType,p as holdsAll,r as sameItems,m as toggled};
