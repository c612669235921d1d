import"./chunk-RWZY4FG3.js";function o(){return location.replace("docs"),new Promise(()=>{})}export{o as screen};
