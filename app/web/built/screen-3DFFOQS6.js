import"./chunk-2DMGATMT.js";function o(){return location.replace("docs"),new Promise(()=>{})}export{o as screen};
