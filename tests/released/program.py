"""Runs the command in this process, which is many times quicker than starting it."""

import io
import json
import logging
import sys
import tempfile
import threading
from contextlib import redirect_stderr, redirect_stdout
from subprocess import CompletedProcess

import pytest

from agent.cli.app import main

NO_MODELS = ("--llm", "off", "--no-offers")
# The program sets these for the life of its process.
_HOOKS = ((sys, "excepthook"), (sys, "unraisablehook"), (threading, "excepthook"), (logging, "lastResort"))


def run(*words, lines=()):
    out, err, status = io.StringIO(), io.StringIO(), 0
    # Standard input is read by its descriptor, so it has to be a real file.
    with tempfile.TemporaryFile("w+", encoding="utf-8") as typed, pytest.MonkeyPatch.context() as patch:
        typed.writelines(f"{line}\n" for line in lines)
        typed.seek(0)
        patch.setattr(sys, "stdin", typed)
        patch.setattr(sys, "argv", ["sparechair", *map(str, words)])
        for module, name in _HOOKS:
            patch.setattr(module, name, getattr(module, name))
        try:
            with redirect_stdout(out), redirect_stderr(err):
                main()
        except SystemExit as ending:
            status = ending.code
    return CompletedProcess(words, status, out.getvalue(), err.getvalue())


def records(*words, lines=()):
    done = run(*words, "--json", lines=lines)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]
