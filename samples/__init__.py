"""Small files to try the workbench on."""
