import"./chunk-32LL47TW.js";function o(){return location.replace("docs"),new Promise(()=>{})}export{o as screen};
