import"./chunk-5GWL2EV2.js";function o(){return location.replace("docs"),new Promise(()=>{})}export{o as screen};
