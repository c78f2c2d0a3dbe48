import re

import pytest

import givenness
from givenness.files import WORKFLOW_DIRECTORY


@pytest.fixture(autouse=True, scope="module")
def toy_model():
    """Override the shared fixture: the examples run on the default model."""


def test_python_examples_run(capsys):
    page = (WORKFLOW_DIRECTORY / "docs/guides/python.md").read_text(encoding="utf-8")
    namespace = {}
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(example, namespace)
    assert "The kitchen" in capsys.readouterr().out
    assert givenness.prefilter(namespace["sentences"], namespace["spans"]) == [True, False]
