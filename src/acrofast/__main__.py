"""`python -m acrofast` is the `acrofast` command."""

from acrofast.cli import main

if __name__ == "__main__":
    main()
