import"./chunk-Y6ZBBW3F.js";
