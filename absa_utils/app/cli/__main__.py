import sys

from absa_utils.app.cli import main

sys.exit(main())
