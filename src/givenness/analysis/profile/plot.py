"""The figure of a profile: one panel for each label, with each group's share and its interval."""

from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import pandas as pd
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from givenness.analysis.profile.counts import ALL
from givenness.analysis.profile.shares import SHARE_COLUMNS
from givenness.errors import GivennessError
from givenness.terminal import escape_control_characters

PLOT_FORMATS = ("png", "svg", "pdf")
# Okabe and Ito's colours, each with its own marker so that a greyscale print stays legible.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
MARKERS = "osD^vPX"
MAX_GROUPS, MAX_PANELS, PANELS_PER_ROW, MAX_NAME_LENGTH = 40, 24, 4, 36
STYLE: dict[Any, Any] = {
    "font.size": 8,
    "axes.titlesize": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "text.parse_math": False,  # Group names are user text.
    "pdf.fonttype": 42,  # Publishers reject Type 3 fonts.
    "svg.fonttype": "none",  # Text stays editable.
}


def get_plot_format(path: Path) -> str:
    if (suffix := path.suffix.lower()[1:]) not in PLOT_FORMATS:
        raise GivennessError(f"{path}: the name of the plot must end in .png, .svg or .pdf")
    return suffix


def write_plot(shares: pd.DataFrame, stream: BinaryIO, plot_format: str) -> None:
    """Draw `shares`, a table from `compute_shares`, into `stream`."""
    with rc_context(STYLE):
        draw_profile(shares).savefig(stream, format=plot_format, dpi=300)


def draw_profile(shares: pd.DataFrame) -> Figure:
    """Draw the groups as rows. The last of several grouping columns becomes the legend."""
    *by, task = shares.columns[: -len(SHARE_COLUMNS)]
    shares = shares[(shares[by] != ALL).all(axis=1)]
    if (label_count := shares[task].nunique()) > MAX_PANELS:
        raise GivennessError(f"cannot plot {label_count} values of {task}; at most {MAX_PANELS}")
    has_legend = len(by) > 1 and shares[by[-1]].nunique() <= len(COLOURS)
    row_columns = by[:-1] if has_legend else by
    points = shares[SHARE_COLUMNS].assign(
        label=shares[task],
        row=[", ".join(levels) for levels in shares[row_columns].itertuples(index=False)],
        series=shares[by[-1]] if has_legend else "",
    )
    row_sizes = points.groupby("row", sort=False)["count"].sum()
    rows = row_sizes.index[row_sizes.index.isin(row_sizes.nlargest(MAX_GROUPS).index)]
    points = points[points["row"].isin(rows)]
    series = pd.Index(points["series"].unique())
    offsets = (series.get_indexer(points["series"]) - (len(series) - 1) / 2) / (len(series) + 1)
    points = points.assign(y=rows.get_indexer(points["row"]) + offsets)

    grid_rows = -(-label_count // PANELS_PER_ROW)
    grid_columns = -(-label_count // grid_rows)
    height = 0.45 + 0.3 * has_legend + grid_rows * (0.55 + 0.14 * len(rows) * (len(series) + 1))
    figure = Figure(figsize=(min(7, 1.6 + 1.7 * grid_columns), height), layout="constrained")
    grid = figure.subplots(grid_rows, grid_columns, sharex=True, sharey=True, squeeze=False).ravel()
    for index, (label, panel) in enumerate(points.groupby("label", sort=False)):
        grid[index].set_title(_format_name(f"{task} = {label}" if grid_rows == 1 else str(label)))
        _draw_panel(grid[index], panel, series)
        if (index + 1) % grid_columns == 0:
            _draw_sizes(grid[index], panel)
    for axes in grid[label_count:]:
        axes.remove()
    grid[0].set_yticks(np.arange(len(rows)), map(_format_name, rows))
    grid[0].set(xlim=(0, min(1, 1.08 * points[["share", "high"]].max().max())))
    grid[0].set(ylim=(len(rows) - 0.5, -0.5))
    if has_legend:
        names = map(_format_name, series)
        handles = grid[0].get_lines()
        figure.legend(handles, names, loc="outside upper center", ncols=len(series), frameon=False)
    caption = "Share of mentions" + ", with 95% intervals" * bool(points["low"].notna().any())
    if len(rows) < len(row_sizes):
        caption += f" (the {len(rows)} largest of {len(row_sizes):,} groups)"
    figure.supxlabel(caption, fontsize="medium")
    return figure


def _draw_panel(axes: Axes, panel: pd.DataFrame, series: pd.Index) -> None:
    for name, colour, marker in zip(series, COLOURS, MARKERS, strict=False):
        points = panel[panel["series"] == name]
        axes.hlines(points["y"], points["low"], points["high"], color=colour, linewidth=1)
        axes.plot(points["share"], points["y"], marker, color=colour, markersize=4, clip_on=False)
    axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 2.5, 5, 10]))
    axes.xaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
    axes.grid(axis="x", color="#e5e5e5", linewidth=0.5)
    axes.set_axisbelow(True)
    axes.tick_params(labelbottom=True, left=False)


def _draw_sizes(axes: Axes, panel: pd.DataFrame) -> None:
    for y, size in zip(panel["y"], panel["mentions"], strict=True):
        transform = axes.get_yaxis_transform()
        axes.text(1.06, y, f"n = {size:,}", transform=transform, va="center", fontsize="small")


def _format_name(name: str) -> str:
    return escape_control_characters(
        name if len(name) <= MAX_NAME_LENGTH else f"…{name[-MAX_NAME_LENGTH:]}"
    )
