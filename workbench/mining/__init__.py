"""Itemsets, keywords, tolerance classes, matching and closed sets. Knows no database."""
