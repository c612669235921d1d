import{db as o,eb as r,fb as m,gb as p}from"./chunk-2DMGATMT.js";export{o as drawn,p as freshSeat,r as labelled,m as pairOf};
