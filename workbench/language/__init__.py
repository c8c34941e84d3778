"""Tokens, word classes, concepts and the lexicon. Knows no database."""
