#!/usr/bin/python3 -B
"""Runs random programs on every backend. docs/internals/random-programs.md describes it."""

import runpy
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parent.parent)
    runpy.run_module("programs.command", run_name="__main__")
