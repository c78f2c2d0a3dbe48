"""The report's plots. Matplotlib is imported only when one is drawn."""

from typing import TYPE_CHECKING

import numpy as np

from givenness.report.report_context import COREFS, ReportContext

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

type CurvePoint = tuple[str, float, float]  # A loss ratio, recall and precision.

# Colours that colour-blind readers can tell apart, and markers for greyscale print.
STYLES = [("#2166ac", "o"), ("#1b9e77", "D"), ("#b8860b", "s")]


def draw_accuracy_plot(context: ReportContext) -> Figure:
    tasks = context.tasks
    systems = list(dict.fromkeys(name for task in tasks for name in context.list_systems(task)))
    figure = _create_figure(2.9 * len(tasks) + 1, 0.38 * len(systems) + 1)
    panels = figure.subplots(1, len(tasks), sharey=True, squeeze=False)[0]
    handles = {}
    for task, axes in zip(tasks, panels, strict=True):
        for offset, coref, (colour, marker) in zip((-0.22, 0, 0.22), COREFS, STYLES, strict=True):
            accuracy, low, high = (
                [context.get_score(name, task, system, coref) for system in systems]
                for name in ("accuracy", "accuracy_low", "accuracy_high")
            )
            if not np.isnan(accuracy).all():
                positions = np.arange(len(systems)) + offset
                axes.hlines(positions, low, high, colour)
                (line,) = axes.plot(accuracy, positions, marker, color=colour, markersize=4)
                handles[f"{coref} chains"] = line
        axes.set(title=task, xlabel=f"Accuracy on {context.split} (%)")
        axes.set(yticks=range(len(systems)), yticklabels=systems)
        _style_axes(axes)
    panels[0].invert_yaxis()
    figure.legend(handles.values(), handles, frameon=False, ncols=3, loc="outside lower center")
    return figure


def draw_precision_recall_plot(
    curves: dict[str, list[CurvePoint]], references: dict[str, tuple[float, float]]
) -> Figure:
    """`references` maps the name of each single point to its recall and precision."""
    figure = _create_figure(6, 3.8)
    axes = figure.subplots()
    highest: dict[str, tuple[float, float]] = {}
    for (name, points), (colour, marker) in zip(curves.items(), STYLES[::2], strict=False):
        _, recalls, precisions = zip(*points, strict=True)
        axes.plot(recalls, precisions, f"{marker}-", color=colour, markersize=4, label=name)
        for ratio, recall, precision in points:
            highest[ratio] = max(highest.get(ratio, (0, 0)), (precision, recall))
    for ratio, (precision, recall) in highest.items():
        axes.annotate(ratio, (recall, precision), (2, 5), textcoords="offset points", size=8)
    for (name, point), marker in zip(references.items(), "*x", strict=True):
        axes.plot(*point, marker, color="#1f2328", label=name)
    axes.set(xlabel="Recall (%)", ylabel="Precision (%)")
    axes.margins(y=0.1)
    _style_axes(axes)
    axes.legend(frameon=False, loc="lower left")
    return figure


def _create_figure(width: float, height: float) -> Figure:
    from matplotlib.figure import Figure

    return Figure(figsize=(width, height), layout="constrained")


def _style_axes(axes: Axes) -> None:
    axes.grid(color="#e5e5e5")
    axes.set_axisbelow(True)
    axes.spines[["top", "right"]].set_visible(False)
