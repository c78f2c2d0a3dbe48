"""The figure of a profile: one panel for each label, with each group's estimate and interval."""

import textwrap
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import pandas as pd
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from givenness.analysis.column_descriptions import describe_column, describe_label
from givenness.analysis.profile.grouping import ALL
from givenness.errors import GivennessError
from givenness.terminal import escape_control_characters

PLOT_FORMATS = ("png", "svg", "pdf")
# Okabe and Ito's colours, each with its own marker so that a greyscale print stays legible.
COLORS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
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


def write_plot(
    estimates: pd.DataFrame, by: list[str], column: str, stream: BinaryIO, plot_format: str
) -> None:
    """Draw `estimates` of `column`, a table from `build_estimate_table`, into `stream`."""
    with rc_context(STYLE):
        draw_profile(estimates, by, column).savefig(stream, format=plot_format, dpi=300)


def draw_profile(estimates: pd.DataFrame, by: list[str], column: str) -> Figure:
    """Draw the groups as rows. The last of several grouping columns becomes the legend."""
    estimates = estimates[(estimates[by] != ALL).all(axis=1)]
    is_mean = column not in estimates
    has_legend = len(by) > 1 and estimates[by[-1]].nunique() <= len(COLORS)
    row_columns = by[:-1] if has_legend else by
    points = estimates[["mentions", "low", "high"]].assign(
        value=estimates["mean" if is_mean else "share"],
        uncorrected=estimates.get("uncorrected", np.nan),
        label="" if is_mean else estimates[column],
        row=_describe_levels(estimates[row_columns]),
        series=_describe_levels(estimates[by[-1:]]) if has_legend else "",
    )
    if (label_count := points["label"].nunique()) > MAX_PANELS:
        raise GivennessError(f"cannot plot {label_count} values of {column}; at most {MAX_PANELS}")
    row_sizes = points.groupby("row", sort=False)["mentions"].sum()
    rows = row_sizes.index[row_sizes.index.isin(row_sizes.nlargest(MAX_GROUPS).index)]
    points = points[points["row"].isin(rows)]
    series = pd.Index(points["series"].unique())
    offsets = (series.get_indexer(points["series"]) - (len(series) - 1) / 2) / (len(series) + 1)
    points = points.assign(y=rows.get_indexer(points["row"]) + offsets)

    grid_rows = -(-label_count // PANELS_PER_ROW)
    grid_columns = -(-label_count // grid_rows)
    height = 0.9 + 0.3 * has_legend + grid_rows * (0.55 + 0.14 * len(rows) * (len(series) + 1))
    width = np.clip(1.8 + 1.7 * grid_columns, 5, 7)
    figure = Figure(figsize=(width, height), layout="constrained")
    # A legend of the whole figure would overlap the title.
    body = figure.add_subfigure(figure.add_gridspec()[0])
    grid = body.subplots(grid_rows, grid_columns, sharex=True, sharey=True, squeeze=False).ravel()
    for index, (label, panel) in enumerate(points.groupby("label", sort=False)):
        grid[index].set_title(_format_name(describe_label(column, str(label)).title))
        _draw_panel(grid[index], panel, series)
        if (index + 1) % grid_columns == 0:
            _draw_sizes(grid[index], panel)
    for axes in grid[label_count:]:
        axes.remove()
    grid[0].set_yticks(np.arange(len(rows)), map(_format_name, rows))
    grid[0].set(ylim=(len(rows) - 0.5, -0.5))
    if not is_mean:
        grid[0].set(xlim=(0, min(1, 1.08 * points[["value", "uncorrected", "high"]].max().max())))
        grid[0].xaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
    if has_legend:
        handles, names = grid[0].get_lines(), map(_format_name, series)
        body.legend(handles, names, loc="outside upper center", ncols=len(series), frameon=False)
    caption = "Mean" if is_mean else "Share of mentions"
    caption += ", with 95% intervals" * bool(points["low"].notna().any())
    if len(rows) < len(row_sizes):
        caption += f" (the {len(rows)} largest of {len(row_sizes):,} groups)"
    if "uncorrected" in estimates:
        caption += "\nCorrected with a checked sample; crosses mark the uncorrected shares"
    body.supxlabel(caption, fontsize="medium")
    body.supylabel(_describe_columns(row_columns).capitalize(), fontsize="medium")
    title = f"{_format_name(describe_column(column), 80)} by {_describe_columns(by)}"
    figure.suptitle(textwrap.fill(title, int(13 * width)))
    return figure


def _describe_columns(names: list[str]) -> str:
    return " and ".join(_format_name(describe_column(name).lower()) for name in names)


def _describe_levels(levels: pd.DataFrame) -> list[str]:
    return [
        ", ".join(describe_label(name, level).title for name, level in row.items())
        for row in levels.to_dict("records")
    ]


def _draw_panel(axes: Axes, panel: pd.DataFrame, series: pd.Index) -> None:
    for name, color, marker in zip(series, COLORS, MARKERS, strict=False):
        points = panel[panel["series"] == name]
        axes.hlines(points["y"], points["low"], points["high"], color=color, linewidth=1)
        axes.plot(points["value"], points["y"], marker, color=color, markersize=4, clip_on=False)
    axes.scatter(panel["uncorrected"], panel["y"], 14, "#444444", marker="x", lw=0.6, zorder=3)
    axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 2.5, 5, 10]))
    axes.grid(axis="x", color="#e5e5e5", linewidth=0.5)
    axes.set_axisbelow(True)
    axes.tick_params(labelbottom=True, left=False)


def _draw_sizes(axes: Axes, panel: pd.DataFrame) -> None:
    for y, size in zip(panel["y"], panel["mentions"], strict=True):
        transform = axes.get_yaxis_transform()
        axes.text(1.06, y, f"n = {size:,}", transform=transform, va="center", fontsize="small")


def _format_name(name: str, max_length: int = MAX_NAME_LENGTH) -> str:
    return escape_control_characters(name if len(name) <= max_length else f"…{name[-max_length:]}")
