import"./chunk-SK5S2Q2D.js";
