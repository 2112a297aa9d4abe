#!/bin/sh
# Bring .venv up to date, in silence and offline if it already is: install.sh [EXTRA]
set -e
exec </dev/null >&2 # Standard input and output are the program's.
CDPATH='' cd -- "$(dirname -- "$0")/.."

wanted="$(pwd -P | cat - pyproject.toml constraints.txt | cksum) $1"
if [ -x .venv/bin/python ] && grep -qsF "$wanted" .venv/installed; then exit; fi

echo "Installing Spare Chair's packages. Later starts skip this."
PATH=$PATH:$PWD/.uv/bin
uv --version >/dev/null 2>&1 ||
    PIP_ROOT_USER_ACTION=ignore python3 -m pip install --quiet --upgrade -c constraints.txt --target .uv uv || {
    echo "Spare Chair needs uv. Install it (https://docs.astral.sh/uv/), and run this script again."
    exit 1
}
# onnxruntime sets the upper limit, and has no source release to fall back on.
[ -x .venv/bin/python ] || uv venv --quiet --allow-existing --relocatable --python "${UV_PYTHON:->=3.11,<3.15}" .venv
# Compiled now, so that the first game doesn't wait for it.
uv pip install --quiet --compile-bytecode --python .venv -c constraints.txt --editable ".${1:+[$1]}"
echo "$wanted" >.venv/installed
