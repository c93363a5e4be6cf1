"""Ratios measured side by side in one run: `python -m benchmarks [SECTION ...]`. See docs/performance.md."""
