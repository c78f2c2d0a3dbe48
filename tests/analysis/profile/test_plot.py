import io

import pandas as pd
import pytest

from givenness.analysis.profile.counts import count_labels
from givenness.analysis.profile.plot import draw_profile, write_plot
from givenness.analysis.profile.shares import compute_shares

MENTIONS = pd.DataFrame(
    [
        ("a", "$x^$", "object", "old"),
        ("b", "$x^$", "object", "new"),
        ("a", "$x^$", "subject", "old"),
        ("c", "y", "subject", "new"),
    ],
    columns=["doc", "group", "role", "type"],
)
SHARES = compute_shares(count_labels(MENTIONS, ["group", "role"], "type"))


def test_plot_shows_each_share_in_its_row_and_series():
    figure = draw_profile(SHARES)
    axes = figure.axes[0]
    assert axes.get_title() == "type = old"
    assert [label.get_text() for label in axes.get_yticklabels()] == ["$x^$", "y"]
    assert [text.get_text() for text in figure.legends[0].get_texts()] == ["object", "subject"]
    points = [(list(line.get_xdata()), list(line.get_ydata().round())) for line in axes.lines]
    assert points == [([0.5], [0]), ([1, 0], [0, 1])]


@pytest.mark.parametrize(("plot_format", "expected"), [("svg", b">$x^$<"), ("pdf", b"/FontFile2")])
def test_vector_plots_keep_text_as_text(plot_format, expected):
    write_plot(SHARES, stream := io.BytesIO(), plot_format)
    assert expected in stream.getvalue()
