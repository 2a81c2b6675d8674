from tests.server_settings import *
from tests.server_settings import INSTALLED_APPS

# A folder in games/modes would need no such line.
INSTALLED_APPS = ["tests.relay", *INSTALLED_APPS]
