import"./chunk-CYHM5PT7.js";
