import tracemalloc


def with_peak_memory(compute):
    """What `compute` returns, and the most bytes that it held at once."""
    tracemalloc.start()
    try:
        return compute(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
