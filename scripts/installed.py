"""For install.cmd, notes or checks what .venv was installed from: installed.py note|check [EXTRA]"""

import sys
from pathlib import Path

if __name__ == "__main__":
    verb, extra = sys.argv[1], "".join(sys.argv[2:])
    wanted = bytes(Path.cwd()) + Path("pyproject.toml").read_bytes() + Path("constraints.txt").read_bytes()
    plain, with_extra = Path(".venv/installed"), Path(f".venv/installed{extra}")
    if verb == "check":
        sys.exit(not with_extra.is_file() or with_extra.read_bytes() != wanted)
    plain.write_bytes(wanted)
    with_extra.write_bytes(wanted)
