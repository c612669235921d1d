import{Kc as o,Lc as r,Mc as m,Nc as p}from"./chunk-YYT6PJRZ.js";export{o as byType,p as holdsAll,r as sameItems,m as toggled};
