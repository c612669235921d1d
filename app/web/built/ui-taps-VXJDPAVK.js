import{u as o,v as r,w as m,x as p}from"./chunk-SK5S2Q2D.js";export{m as isPressed,o as startTaps,r as tapEnded,p as tappedOnce};
