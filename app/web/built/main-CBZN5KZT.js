import"./chunk-ISZNVWLK.js";
