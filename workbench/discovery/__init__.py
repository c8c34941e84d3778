"""Candidate pairs, and the signals that they are scored by. Knows no database."""
