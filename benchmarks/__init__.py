"""Measurements of quality and speed. Run them from the project's root, as `python -m benchmarks.NAME`."""
