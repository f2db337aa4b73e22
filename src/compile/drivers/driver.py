"""Calls a solution's function with the JSON arguments on standard input."""

from __future__ import annotations

import json
import os
import sys

# LeetCode's solutions use these without importing them.
IMPLIED = """
import bisect, collections, copy, functools, heapq, itertools, math, operator, random, re, string, sys
from bisect import *
from collections import *
from copy import *
from functools import *
from heapq import *
from itertools import *
from math import *
from operator import *
from string import *
from typing import *
from collections import Counter, OrderedDict
from builtins import pow
"""


def as_json(value: object) -> object:
    """Gives the plain form of a NumPy value or a deque; other types are no JSON."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if type(value).__name__ == "deque" and hasattr(value, "__iter__"):
        return list(value.__iter__())
    raise TypeError(f"the function returned a {type(value).__name__}, which has no JSON form")


def call(path: str, name: str) -> None:
    result_path = os.path.abspath("judge-result.json")
    arguments = json.loads(sys.stdin.buffer.read())
    with open(path, "rb") as file:
        source = file.read()
    # Not "__main__": what the user keeps there for trying things out must not run.
    module = type(sys)("solution")
    module.__file__ = path
    sys.modules["solution"] = module
    if b"class Solution" in source:
        exec(IMPLIED, vars(module))  # noqa: S102
    exec(compile(source, path, "exec", dont_inherit=True), vars(module))  # noqa: S102 - running the solution is the job
    owner = module.Solution() if hasattr(getattr(module, "Solution", None), name) else module
    result = getattr(owner, name)(*arguments)
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    text = json.dumps(result, default=as_json, ensure_ascii=False, separators=(",", ":"))
    with open(result_path, "w", encoding="utf-8") as out:
        out.write(text)


try:
    call(os.path.join(os.path.dirname(__file__), sys.argv[1]), sys.argv[2])
except Exception as error:  # noqa: BLE001 - whatever the solution raises is its crash
    import traceback

    frames = error.__traceback__
    while frames is not None and frames.tb_frame.f_code.co_filename == __file__:
        frames = frames.tb_next
    traceback.print_exception(type(error), error, frames)
    sys.exit(1)
