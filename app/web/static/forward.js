// A shared link is a path, which sites can fetch a preview from. People go on to the page.

location.replace(/** @type {HTMLAnchorElement} */ (document.getElementById("onward")).href);
