"""The analyst's work: verdicts, undo, and learning from them."""
