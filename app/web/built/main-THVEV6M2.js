import"./chunk-YYT6PJRZ.js";
