"""Prints each folder that Python imports from, those of editable installs too."""

import os
import sys

folders = list(sys.path)
for name, finder in list(sys.modules.items()):
    if name.startswith("__editable__"):
        folders += [os.path.dirname(path) for path in getattr(finder, "MAPPING", {}).values()]
sys.stdout.buffer.write(os.fsencode("\n".join(folders)))
