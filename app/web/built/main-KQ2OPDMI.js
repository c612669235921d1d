import"./chunk-2DMGATMT.js";
