import"./chunk-CYHM5PT7.js";function o(){return location.replace("docs"),new Promise(()=>{})}export{o as screen};
