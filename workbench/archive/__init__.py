"""Files to dated documents to passages. Knows no database."""
