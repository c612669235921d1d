import{bb as o,cb as r,db as m,eb as p}from"./chunk-OUA73Y7H.js";export{o as drawn,p as freshSeat,r as labelled,m as pairOf};
