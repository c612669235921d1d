import"./chunk-FFVOLCAC.js";
