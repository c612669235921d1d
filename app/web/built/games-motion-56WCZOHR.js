import{cd as o}from"./chunk-2DMGATMT.js";export{o as motion};
