"""Players' reports, and what the operator does about them."""
