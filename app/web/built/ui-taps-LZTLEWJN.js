import{u as o,v as r,w as m,x as p}from"./chunk-OUA73Y7H.js";export{m as isPressed,o as startTaps,r as tapEnded,p as tappedOnce};
