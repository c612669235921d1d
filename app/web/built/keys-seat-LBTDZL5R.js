import{bb as o,cb as r,db as m,eb as p}from"./chunk-RWZY4FG3.js";export{o as drawn,p as freshSeat,r as labelled,m as pairOf};
