import"./chunk-6QXDUKXX.js";function o(){return location.replace("docs"),new Promise(()=>{})}export{o as screen};
