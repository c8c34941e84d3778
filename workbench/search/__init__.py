"""Time-aware query translation and retrieval."""
