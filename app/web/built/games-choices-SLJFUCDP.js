import{cd as o,dd as r,ed as m,fd as p}from"./chunk-EHGBFHKH.js";export{o as byType,p as holdsAll,r as sameItems,m as toggled};
