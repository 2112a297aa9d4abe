@echo off
rem Bring .venv up to date, in silence and offline if it already is: install.cmd [EXTRA]
setlocal
cd /d "%~dp0.."

set "WANTED=%TEMP%\sparechair-wanted"
(cd & type pyproject.toml constraints.txt) >"%WANTED%" 2>nul
fc /b "%WANTED%" ".venv\installed%~1" >nul 2>&1 && exit /b 0

echo Installing Spare Chair's packages. Later starts skip this.
set "PATH=%PATH%;%CD%\.uv\bin"
set "FETCH=-m pip install --quiet --upgrade -c constraints.txt --target .uv uv"
uv --version >nul 2>&1 || py -3 %FETCH% || python %FETCH% || (
    echo Spare Chair needs uv. Install it with: winget install --exact --id astral-sh.uv
    exit /b 1
)
if not defined UV_PYTHON set "UV_PYTHON=>=3.11,<3.15"
if not exist .venv\Scripts\python.exe uv venv --quiet --allow-existing --relocatable .venv || exit /b 1
if "%~1"=="" (set "TARGET=.") else set "TARGET=.[%~1]"
uv pip install --quiet --compile-bytecode --python .venv -c constraints.txt --editable "%TARGET%" || exit /b 1
for %%F in (installed installed%~1) do copy /y "%WANTED%" .venv\%%F >nul
