"""How a host types a command on this system."""

import sys

LAUNCH = "py launch.py" if sys.platform == "win32" else "python3 launch.py"
