import{dd as o,ed as r,fd as m,gd as p}from"./chunk-2DMGATMT.js";export{o as byType,p as holdsAll,r as sameItems,m as toggled};
