import sys

try:
    from cabinet.cli import main
except KeyboardInterrupt:
    sys.exit(130)

sys.exit(main())
