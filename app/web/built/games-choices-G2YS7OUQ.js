import{Kc as o,Lc as r,Mc as m,Nc as p}from"./chunk-3KEXENMY.js";export{o as byType,p as holdsAll,r as sameItems,m as toggled};
