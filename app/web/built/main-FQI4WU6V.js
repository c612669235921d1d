import"./chunk-5GWL2EV2.js";
