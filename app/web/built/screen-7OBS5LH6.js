import"./chunk-GS47VL4D.js";function o(){return location.replace("docs"),new Promise(()=>{})}export{o as screen};
