"""The parts of `python -m benchmarks`. docs/performance.md explains the method."""
