import{A as m,B as p,C as t,D as i,E as e,F as f,y as o,z as r}from"./chunk-32LL47TW.js";export{t as download,e as every,i as go,o as h,f as linkTo,p as parseSvg,m as redraw,r as svg};
