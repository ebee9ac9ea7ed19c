import sys

from wfrpdesk.cli import main

sys.exit(main())
