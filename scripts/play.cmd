@echo off
rem Install whatever is missing, then run sparechair: scripts\play [ARGS]
setlocal
set "SPARECHAIR_COMMAND=%~0"
call "%~dp0install.cmd" <nul 1>&2
if not %ERRORLEVEL%==0 exit /b 1
"%~dp0..\.venv\Scripts\sparechair.exe" %*
exit /b %ERRORLEVEL%
