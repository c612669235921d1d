import"./chunk-32LL47TW.js";
