import"./chunk-OUA73Y7H.js";
