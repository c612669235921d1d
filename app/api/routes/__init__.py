"""One module a topic. Every module here is loaded, and its name tags its routes in the description."""
