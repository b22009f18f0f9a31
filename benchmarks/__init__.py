"""Speed and memory, measured on the real process. docs/benchmarks.md explains each figure."""
