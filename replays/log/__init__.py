"""Records, their hash chain and signatures, and reading them from a file."""
