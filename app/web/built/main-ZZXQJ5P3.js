import"./chunk-DUQGF5JF.js";
