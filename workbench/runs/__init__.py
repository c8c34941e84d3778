"""Ingesting and mining: the one place where the store and the algorithms meet."""
