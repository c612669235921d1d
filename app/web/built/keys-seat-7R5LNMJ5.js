import{cb as o,db as r,eb as m,fb as p}from"./chunk-32LL47TW.js";export{o as drawn,p as freshSeat,r as labelled,m as pairOf};
