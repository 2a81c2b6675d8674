#!/usr/bin/env python
"""Django's management commands. An installed copy has them as `duchess manage`."""

import sys

from config.commands.manage import run_management_command

if __name__ == "__main__":
    run_management_command(sys.argv)
