import"./chunk-SK5S2Q2D.js";function o(){return location.replace("docs"),new Promise(()=>{})}export{o as screen};
