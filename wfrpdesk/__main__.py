import sys

from wfrpdesk.cli import main

if getattr(sys, "frozen", False):
    # In a bundle, a forecast's workers start as this very program.
    from multiprocessing import freeze_support

    freeze_support()
sys.exit(main())
