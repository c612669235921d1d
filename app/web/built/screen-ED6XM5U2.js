import"./chunk-6OROZ24G.js";function o(){return location.replace("docs"),new Promise(()=>{})}export{o as screen};
