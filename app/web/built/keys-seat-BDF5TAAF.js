import{cb as o,db as r,eb as m,fb as p}from"./chunk-NVSFK647.js";export{o as drawn,p as freshSeat,r as labelled,m as pairOf};
