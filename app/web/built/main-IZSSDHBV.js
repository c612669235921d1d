import"./chunk-RWZY4FG3.js";
