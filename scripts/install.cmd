@echo off
rem Bring .venv up to date, in silence and offline if it already is: install.cmd [EXTRA]
rem It is tested under Wine, whose cmd has no fc and ignores the status in a chain of commands.
setlocal
cd /d "%~dp0.."

if not exist .venv\Scripts\python.exe goto install
.venv\Scripts\python.exe -I scripts\installed.py check %1
if %ERRORLEVEL%==0 exit /b 0

:install
echo Installing Spare Chair's packages. Later starts skip this.
set "PATH=%PATH%;%CD%\.uv\bin"
set "FETCH=-m pip install --quiet --disable-pip-version-check --upgrade -c constraints.txt --target .uv uv"
uv --version >nul 2>nul
if not %ERRORLEVEL%==0 py -3 %FETCH% 2>nul
if not %ERRORLEVEL%==0 python %FETCH%
if not %ERRORLEVEL%==0 goto without_uv

if not exist .venv\Scripts\python.exe uv venv --quiet --allow-existing --relocatable .venv
if not %ERRORLEVEL%==0 exit /b 1
set "TARGET=."
if not "%~1"=="" set "TARGET=.[%~1]"
rem This only fills uv's cache. `uv pip install` shows progress bars only if it may also list every package.
uv tool run --isolated --python .venv -c constraints.txt --from "%TARGET%" python -c pass
if not %ERRORLEVEL%==0 exit /b 1
echo Getting them ready, so that games start quickly.
uv pip install --quiet --compile-bytecode --python .venv -c constraints.txt --editable "%TARGET%"
if not %ERRORLEVEL%==0 exit /b 1
.venv\Scripts\python.exe -I scripts\installed.py note %1
exit /b %ERRORLEVEL%

:without_uv
echo Spare Chair needs uv. Install it with: winget install --exact --id astral-sh.uv
exit /b 1
