"""Where every way of running the program begins."""

import sys

from blackbox.starting import nothing_to_put_away


def main() -> int:
    with nothing_to_put_away():
        from blackbox import cli
    return cli.main()


if __name__ == "__main__":
    sys.exit(main())
