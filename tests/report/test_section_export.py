import math

from matplotlib.figure import Figure

from givenness.report.blocks import Cell, Plot, Section, Table, build_columns
from givenness.report.section_export import export_sections, format_latex

TABLE = Table(
    "scores",
    "Scores on `a_b`",
    ["Part", "System", *build_columns(["Test"], ["F", "N"]), "Unused"],
    [
        ["All", "=1+1 & 50%", Cell(83.449, style="bold"), Cell(1234.0, "count"), math.nan],
        ["All", r"[\input{x}] κ", math.nan, Cell(5.0, "count"), ""],
    ],
    has_row_groups=True,
)


def test_export_writes_each_table_and_plot(tmp_path):
    sections = [Section("name", "Title", [TABLE, Plot("curve", "Curve", Figure())])]
    export_sections(sections, tmp_path / "tables", tmp_path / "figures")
    assert (tmp_path / "tables/scores.csv").read_text("utf-8-sig").splitlines() == [
        "Part,System,Test: F,Test: N",
        "All,'=1+1 & 50%,83.449,1234",
        r"All,[\input{x}] κ,,5",
    ]
    assert (tmp_path / "tables/scores.tex").read_text("ascii") == format_latex(TABLE)
    assert (tmp_path / "figures/curve.pdf").read_bytes().startswith(b"%PDF")


def test_latex_has_spanning_headers_and_escapes_cells():
    lines = format_latex(TABLE).splitlines()
    assert r"\caption{Scores on \texttt{a\_b}.}\label{tab:scores}" in lines
    assert r"\begin{tabular}{lrr}" in lines and r"\cmidrule(lr){2-3}" in lines
    assert r"=1+1 \& 50\% & \textbf{83.4} & 1,234 \\" in lines
    assert lines[-4].startswith(r"{}[{\textbackslash}input\{x\}] \ensuremath{\kappa} &")


def test_table_longer_than_a_page_is_a_longtable():
    latex = format_latex(Table("long", "Long", ["Row"], [[str(index)] for index in range(100)]))
    assert r"\begin{longtable}{l}" in latex and r"\begin{table}" not in latex
