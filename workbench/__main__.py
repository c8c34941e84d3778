"""`python -m workbench` is the `sitac` command."""

from workbench.cli import main

main()
