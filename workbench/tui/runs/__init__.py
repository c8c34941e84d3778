"""The Runs tab, and the forms that start a run."""
