import"./chunk-6QXDUKXX.js";
