import{Kc as o,Lc as r,Mc as m,Nc as p}from"./chunk-FFVOLCAC.js";export{o as byType,p as holdsAll,r as sameItems,m as toggled};
