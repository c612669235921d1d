import{u as o,v as r,w as m,x as p}from"./chunk-32LL47TW.js";export{m as isPressed,o as startTaps,r as tapEnded,p as tappedOnce};
