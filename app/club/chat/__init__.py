"""Table chat and private notes."""
