"""The Rules and Passages tabs."""
