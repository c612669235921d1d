import"./chunk-NVSFK647.js";function o(){return location.replace("docs"),new Promise(()=>{})}export{o as screen};
