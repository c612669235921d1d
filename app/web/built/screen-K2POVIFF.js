import"./chunk-YYT6PJRZ.js";function o(){return location.replace("docs"),new Promise(()=>{})}export{o as screen};
