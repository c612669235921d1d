import"./chunk-GS47VL4D.js";
