"""What an operator checks and repairs."""
