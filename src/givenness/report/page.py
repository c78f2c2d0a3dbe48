"""Build the sections of a report, and render them as one self-contained HTML page."""

import base64
import io
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from givenness.files import write_atomically
from givenness.report.blocks import Block, Plot, Section, Table
from givenness.report.report_context import ReportContext
from givenness.report.sections import (
    about,
    changes,
    classes,
    coreference,
    costs,
    error_browser,
    gold_labels,
    overview,
    rahman_ng,
    summary,
    svm_features,
    systems,
    uryupina,
)

TEMPLATE_DIRECTORY = Path(__file__).with_name("templates")
SECTIONS: dict[str, tuple[str, Callable[[ReportContext], Iterable[Block]]]] = {
    "summary": ("Main findings", summary.build_blocks),
    "kept": ("Did my change help?", changes.build_blocks),
    "overview": ("Overview", overview.build_blocks),
    "classes": ("Classes and genres", classes.build_blocks),
    "labels": ("Labels", gold_labels.build_blocks),
    "rahman_ng": ("Rahman and Ng", rahman_ng.build_blocks),
    "svm_features": ("SVM features", svm_features.build_blocks),
    "coreference": ("Coreference", coreference.build_blocks),
    "uryupina": ("Uryupina", uryupina.build_blocks),
    "systems": ("All systems", systems.build_blocks),
    "errors": ("Error browser", error_browser.build_blocks),
    "costs": ("Time and memory", costs.build_blocks),
    "about": ("About this run", about.build_blocks),
}
# A page that compares with saved runs shows no test score, and a page on test no comparison.
DEV_SECTIONS = ("kept", "overview", "classes", "svm_features", "errors", "about")


def build_sections(context: ReportContext) -> list[Section]:
    """Return the sections that have content. Tables without rows are left out."""
    names = (
        DEV_SECTIONS if context.split == "dev" else [name for name in SECTIONS if name != "kept"]
    )
    sections = []
    for name in names:
        title, build_blocks = SECTIONS[name]
        blocks = [b for b in build_blocks(context) if not isinstance(b, Table) or b.rows]
        sections += [Section(name, title, blocks)] if blocks else []
    return sections


def write_page(path: str | Path, context: ReportContext, sections: list[Section]) -> None:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATE_DIRECTORY),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"inline": _render_inline, "data_url": _encode_plot}
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    page = environment.get_template("report.html").render(
        run=context.run,
        versions=context.versions,
        sections=sections,
        catalog=context.mentions.serialise(),
    )
    with write_atomically(Path(path)) as temporary:
        temporary.write_text(page, encoding="utf-8")


def _render_inline(text: str) -> Markup:
    return Markup(re.sub("`([^`]*)`", r"<code>\1</code>", str(escape(text))))


def _encode_plot(plot: Plot) -> str:
    """Return an SVG data URL. In an image, no text of the plot can act as markup."""
    from matplotlib import rc_context

    svg = io.BytesIO()
    with rc_context({"svg.hashsalt": "givenness", "svg.fonttype": "none"}):
        plot.figure.savefig(svg, format="svg", metadata={"Date": None})
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.getvalue()).decode()}"
