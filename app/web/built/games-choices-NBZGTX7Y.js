import{bd as o,cd as r,dd as m,ed as p}from"./chunk-OUA73Y7H.js";export{o as byType,p as holdsAll,r as sameItems,m as toggled};
