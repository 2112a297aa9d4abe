@echo off
rem Install whatever is missing, then lint and test: scripts\test [--fast] [pytest ARGS]
setlocal
call "%~dp0install.cmd" dev <nul >&2 || exit /b 1
set "PATH=%~dp0..\.venv\Scripts;%PATH%"
pushd "%~dp0.."
ruff check . && ruff format --check . && mypy && lint-imports --no-logo || exit /b 1
popd

set TESTS=pytest -c "%~dp0..\pyproject.toml" -p scripts.default_tests
set "QUICK=not real and not thorough"
if "%~1"=="" (
    %TESTS% -m "%QUICK%" -n auto --maxprocesses 4 && %TESTS% -m "not (%QUICK%)" || exit /b 1
    exit /b 0
)
set WORDS=%*
call set WORDS=%%WORDS:--fast=-m "%QUICK%"%%
%TESTS% %WORDS%
exit /b %ERRORLEVEL%
