import"./chunk-3KEXENMY.js";
