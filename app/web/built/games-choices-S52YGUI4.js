import{$c as r,_c as o,ad as m,bd as p}from"./chunk-CYHM5PT7.js";export{o as byType,p as holdsAll,r as sameItems,m as toggled};
