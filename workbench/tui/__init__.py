"""The terminal workbench: a thin face on `Project`."""
