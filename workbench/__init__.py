"""Find, curate and export the things that changed their names in a dated text archive."""
