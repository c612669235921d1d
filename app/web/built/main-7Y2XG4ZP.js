import"./chunk-6OROZ24G.js";
