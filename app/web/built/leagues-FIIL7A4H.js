import{a as o,b as r}from"./chunk-7NS36O5S.js";import"./chunk-YYT6PJRZ.js";export{o as progress,r as screen};
