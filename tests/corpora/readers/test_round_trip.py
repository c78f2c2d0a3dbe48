"""Random turns, written in each format, read back with the same words, speakers and times."""

import csv
import html
import io
import json
import unicodedata
from typing import NamedTuple

import docx
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from praatio.utilities.textgrid_io import getTextgridAsStr
from pympi import Eaf
from pympi.Elan import to_string

from givenness.corpora.transcripts.tiers import ANNOTATION_TIER_WORDS, SPEECH_TIER_WORDS


class Turn(NamedTuple):
    speaker: str
    start: int  # Milliseconds.
    end: int
    text: str


def is_plain(text):
    """Exclude what a format reserves or the tokenizer normalizes."""
    reserved = ANNOTATION_TIER_WORDS | SPEECH_TIER_WORDS | {"xxx", "yyy", "www"}
    return unicodedata.is_normalized("NFKC", text) and text.lower().rstrip("s") not in reserved


LETTERS = st.characters(categories=["Ll", "Lu", "Lo"], exclude_characters="ΫἩ")
WORDS = st.text(LETTERS, min_size=1, max_size=7).filter(is_plain)
NAME_WORDS = st.builds(
    str.__add__, WORDS, st.sampled_from(["", "", "’s", "-2", "्", "🌻", "&Co", ".b", "/x"])
)
NAMES = st.one_of(
    st.sampled_from(["He Wei", "So Young", "Mother of the child", "dee", "Yu, Bo - Acme", "No"]),
    st.lists(NAME_WORDS, min_size=1, max_size=4).map(" ".join),
)


@st.composite
def draw_turns(draw):
    """Each speaker has two turns, as a label in plain text needs."""
    names = draw(st.lists(NAMES, min_size=2, max_size=3, unique_by=str.casefold))
    turns, time = [], 0
    for name in names * 2:
        start = time + draw(st.integers(0, 5000))
        time = start + draw(st.integers(1, 5000))
        words = draw(st.lists(WORDS, min_size=2, max_size=5))
        turns.append(Turn(name, start, time, " ".join(words) + draw(st.sampled_from(".?!"))))
    return turns


def format_clock(milliseconds, separator="."):
    seconds, fraction = divmod(milliseconds, 1000)
    return f"00:{seconds // 60:02}:{seconds % 60:02}{separator}{fraction:03}"


def format_range(turn, separator="."):
    return f"{format_clock(turn.start, separator)} --> {format_clock(turn.end, separator)}"


def build_rows(turns):
    rows = [[t.speaker, t.start / 1000, t.end / 1000, t.text] for t in turns]
    return [["speaker", "start", "end", "text"], *rows]


def build_objects(turns):
    header, *rows = build_rows(turns)
    return [dict(zip(header, row, strict=True)) for row in rows]


def write_text(turns):
    return "".join(f"[{format_range(t)}] {t.speaker}: {t.text}\n" for t in turns)


def write_markdown(turns):
    return "".join(f"[{format_range(t)}] **{t.speaker}:** {t.text}\n\n" for t in turns)


def write_markdown_table(turns):
    header, *rows = build_rows(turns)
    return "".join(f"|{'|'.join(map(str, row))}|\n" for row in [header, ["-"] * 4, *rows])


def write_docx(turns):
    document = docx.Document()
    for turn in turns:
        document.add_paragraph(f"{turn.speaker}   {format_range(turn)}\n{turn.text}")
    document.save(stream := io.BytesIO())
    return stream.getvalue()


def write_textgrid(turns, layout="long_textgrid"):
    tiers = [
        {
            "class": "IntervalTier",
            "name": name,
            "xmin": 0,
            "xmax": 99,
            "entries": [(t.start / 1000, t.end / 1000, t.text) for t in turns if t.speaker == name],
        }
        for name in dict.fromkeys(turn.speaker for turn in turns)
    ]
    return getTextgridAsStr({"xmin": 0, "xmax": 99, "tiers": tiers}, layout, True)


def write_short_textgrid(turns):
    return write_textgrid(turns, "short_textgrid")


def write_elan(turns):
    document, names = Eaf(), list(dict.fromkeys(turn.speaker for turn in turns))
    for index, name in enumerate(names):
        document.add_tier(f"tx@{index}", part=name)
    for turn in turns:
        document.add_annotation(f"tx@{names.index(turn.speaker)}", turn.start, turn.end, turn.text)
    return to_string(document)


def write_chat(turns):
    lines = [
        f"*{t.speaker}:\t{t.text[:-1]} {t.text[-1]} \x15{t.start}_{t.end}\x15\n" for t in turns
    ]
    return f"@UTF8\n@Begin\n{''.join(lines)}@End\n"


def write_vtt(turns):
    cues = [f"{format_range(t)}\n<v {html.escape(t.speaker)}>{t.text}</v>\n" for t in turns]
    return "\n".join(["WEBVTT\n", *cues])


def write_srt(turns):
    return "".join(
        f"{number}\n{format_range(turn, ',')}\n{turn.speaker}: {turn.text}\n\n"
        for number, turn in enumerate(turns, 1)
    )


def write_csv(turns):
    csv.writer(stream := io.StringIO()).writerows(build_rows(turns))
    return stream.getvalue()


def write_tier_table(turns):
    return "".join(f"{t.speaker}\t\t{t.start / 1000}\t{t.end / 1000}\t{t.text}\n" for t in turns)


def write_xlsx(turns):
    workbook = openpyxl.Workbook()
    for row in build_rows(turns):
        workbook.active.append(row)
    workbook.save(stream := io.BytesIO())
    return stream.getvalue()


def write_json(turns):
    return json.dumps({"segments": build_objects(turns)})


def write_jsonl(turns):
    return "\n".join(json.dumps(item, ensure_ascii=False) for item in build_objects(turns))


WRITERS = [
    (".txt", write_text),
    (".md", write_markdown),
    (".md", write_markdown_table),
    (".docx", write_docx),
    (".TextGrid", write_textgrid),
    (".TextGrid", write_short_textgrid),
    (".eaf", write_elan),
    (".cha", write_chat),
    (".vtt", write_vtt),
    (".srt", write_srt),
    (".csv", write_csv),
    (".txt", write_tier_table),
    (".xlsx", write_xlsx),
    (".json", write_json),
    (".jsonl", write_jsonl),
]


@pytest.mark.parametrize(("suffix", "write_turns"), WRITERS)
@settings(derandomize=True, deadline=None, max_examples=15)
@given(draw_turns())
def test_words_speakers_and_times_are_conserved(read_files, suffix, write_turns, turns):
    if suffix == ".cha":  # A participant's code has no spaces.
        turns = [turn._replace(speaker=turn.speaker.replace(" ", "_")) for turn in turns]
    (text,) = read_files({f"a{suffix}": write_turns(turns)}, check_language=False)
    actual = [
        (sentence.speaker, *text.get_times(index, index + 1), character)
        for sentence in text.document.sentences
        for index in range(sentence.start, sentence.end)
        for character in text.document.words[index].form
    ]
    assert actual == [
        (turn.speaker, turn.start / 1000, turn.end / 1000, character)
        for turn in turns
        for character in turn.text.replace(" ", "")
    ]
