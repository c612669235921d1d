import{Ra as o,Sa as r,Ta as m,Ua as p}from"./chunk-YYT6PJRZ.js";export{o as drawn,p as freshSeat,r as labelled,m as pairOf};
