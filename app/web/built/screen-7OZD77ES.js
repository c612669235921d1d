import"./chunk-Y6ZBBW3F.js";function o(){return location.replace("docs"),new Promise(()=>{})}export{o as screen};
