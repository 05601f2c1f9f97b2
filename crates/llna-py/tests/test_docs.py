"""The manual's examples run, and everything public is documented."""

import re
from pathlib import Path

import llna

MANUAL = Path(__file__).parents[3] / "docs" / "python.md"


def test_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, names = MANUAL.read_text(encoding="utf-8"), {}
    blocks = list(re.finditer(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL))
    assert blocks
    for block in blocks:
        padding = "\n" * text.count("\n", 0, block.start(1))
        exec(compile(padding + block[1], MANUAL, "exec"), names)


def test_docstrings():
    assert all(getattr(llna, name).__doc__ for name in llna.__all__)
    for estimator in (llna.AutomataFeatures, llna.AutomataClassifier):
        assert all(f"\n{name} : " in estimator.__doc__ for name in estimator().get_params())
