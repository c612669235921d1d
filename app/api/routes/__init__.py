"""The routes of the server itself and of its pages."""
