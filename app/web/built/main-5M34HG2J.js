import"./chunk-HZBKAGVC.js";
