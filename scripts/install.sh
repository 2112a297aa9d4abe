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
# pyproject.toml gives the range, but can't say that onnxruntime has nothing for 3.14 on an Intel Mac.
if [ "$(uname -sm)" = "Darwin x86_64" ]; then : "${UV_PYTHON:=>=3.11,<3.14}"; fi
[ -x .venv/bin/python ] || uv venv --quiet --allow-existing --relocatable ${UV_PYTHON:+--python "$UV_PYTHON"} .venv
target=".${1:+[$1]}"
# This only fills uv's cache. `uv pip install` shows progress bars only if it may also list every package.
[ ! -t 2 ] || uv tool run --isolated --python .venv -c constraints.txt --from "$target" python -c pass
echo "Getting them ready, so that games start quickly."
uv pip install --quiet --compile-bytecode --python .venv -c constraints.txt --editable "$target"
echo "$wanted" >.venv/installed
