@echo off
rem Bring .venv up to date, in silence and offline if it already is: install.cmd [EXTRA]
setlocal
cd /d "%~dp0.."
set "PATH=%PATH%;%CD%\.uv\bin"
set "TARGET=."
if not "%~1"=="" set "TARGET=.[%~1]"
if not defined UV_PYTHON set "UV_PYTHON=>=3.11,<3.15"
set "FETCH=-m pip install --quiet --upgrade --constraint constraints.txt --target .uv uv"

uv --version >nul 2>&1 || py -3 %FETCH% || python %FETCH% || (
    echo Spare Chair needs uv. Install it with: winget install --exact --id astral-sh.uv
    exit /b 1
)
if not exist .venv\Scripts\python.exe uv venv --quiet --allow-existing --relocatable .venv || exit /b 1
if not exist .venv\Scripts\sparechair.exe echo Installing Spare Chair's packages. Later starts skip this.
uv pip install --quiet --compile-bytecode --python .venv --constraint constraints.txt --editable "%TARGET%"
exit /b %ERRORLEVEL%
