import io

import pandas as pd
import pytest
from profile_builder import profile_frame

from givenness.analysis.profile.estimates import build_estimate_table
from givenness.analysis.profile.plot import draw_profile, write_plot

MENTIONS = pd.DataFrame(
    [
        ("a", "$x^$", "object", "old"),
        ("b", "$x^$", "object", "new"),
        ("a", "$x^$", "subject", "old"),
        ("c", "y", "subject", "new"),
    ],
    columns=["doc", "group", "role", "type"],
)
BY = ["group", "role"]
SHARES = build_estimate_table(*profile_frame(MENTIONS, BY))


def test_plot_shows_each_share_in_its_row_and_series():
    figure = draw_profile(SHARES, BY, "type")
    axes = figure.axes[0]
    assert axes.get_title() == "Old"
    assert figure.get_suptitle() == "Information status by group and grammatical role"
    assert [label.get_text() for label in axes.get_yticklabels()] == ["$x^$", "y"]
    assert [text.get_text() for text in figure.subfigs[0].legends[0].get_texts()] == [
        "object",
        "subject",
    ]
    points = [(list(line.get_xdata()), list(line.get_ydata().round())) for line in axes.lines]
    assert points == [([0.5], [0]), ([1, 0], [0, 1])]


@pytest.mark.parametrize(("plot_format", "expected"), [("svg", b">$x^$<"), ("pdf", b"/FontFile2")])
def test_vector_plots_keep_text_as_text(plot_format, expected):
    write_plot(SHARES, BY, "type", stream := io.BytesIO(), plot_format)
    assert expected in stream.getvalue()
