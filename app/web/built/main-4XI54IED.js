import"./chunk-NVSFK647.js";
