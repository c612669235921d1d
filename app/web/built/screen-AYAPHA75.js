import"./chunk-DUQGF5JF.js";function o(){return location.replace("docs"),new Promise(()=>{})}export{o as screen};
