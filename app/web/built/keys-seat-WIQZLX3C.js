import{Ra as o,Sa as r,Ta as m,Ua as p}from"./chunk-3KEXENMY.js";export{o as drawn,p as freshSeat,r as labelled,m as pairOf};
