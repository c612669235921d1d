import{bd as o,cd as r,dd as m,ed as p}from"./chunk-RWZY4FG3.js";export{o as byType,p as holdsAll,r as sameItems,m as toggled};
