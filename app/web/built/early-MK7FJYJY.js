"use strict";(()=>{try{document.documentElement.dataset.scheme=JSON.parse(localStorage.getItem("turnbook.scheme"))??""}catch{}})();
