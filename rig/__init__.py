"""What tests and benchmarks share: real servers, a client that plays on them, and checks of its games."""
