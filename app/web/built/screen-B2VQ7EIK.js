import"./chunk-OUA73Y7H.js";function o(){return location.replace("docs"),new Promise(()=>{})}export{o as screen};
