"""Flask routes and marshmallow schemas."""
