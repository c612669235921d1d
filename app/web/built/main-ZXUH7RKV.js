import"./chunk-EHGBFHKH.js";
