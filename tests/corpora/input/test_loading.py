import bz2
import contextlib
import gzip
import json
import lzma
from compression import zstd
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from givenness.corpora import input_file
from givenness.corpora.input.document_ids import assign_document_ids
from givenness.corpora.input.loading import find_input_files, read_records
from givenness.corpora.input.options import InputOptions
from givenness.corpora.input.parsing import parse_record, parse_text, parse_turns
from givenness.corpora.record import Record
from givenness.errors import InputError

FIXTURES = Path(__file__).parents[2] / "fixtures"
TEXTGRID = """File type = "ooTextFile"\nObject class = "TextGrid"\n
0\n2\n<exists>\n1\n"IntervalTier"\n"Zoë"\n0\n2\n1\n0\n2\n"We left."\n"""
EAF = """<?xml version="1.0" encoding="UTF-8"?>\n<ANNOTATION_DOCUMENT><TIME_ORDER>
<TIME_SLOT TIME_SLOT_ID="t1" TIME_VALUE="0"/><TIME_SLOT TIME_SLOT_ID="t2" TIME_VALUE="9"/>
</TIME_ORDER><TIER TIER_ID="Zoë" LINGUISTIC_TYPE_REF="u"><ANNOTATION>
<ALIGNABLE_ANNOTATION ANNOTATION_ID="a1" TIME_SLOT_REF1="t1" TIME_SLOT_REF2="t2">
<ANNOTATION_VALUE>We left.</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION></TIER>
</ANNOTATION_DOCUMENT>\n"""
SAMPLES = {
    "a.txt": "Zoë: We left.\nBo: Why?\n",
    "a.md": "# Zoë\n\nWe *left*.\n",
    "a.jsonl": '{"id": "a", "text": "Zoë left."}\n',
    "a.json": '{\n"segments": [{"start": 0, "end": 1, "text": "Zoë left.", "words": []}]}\n',
    "a.conllu": "# speaker = Zoë\n1\tWe\t_\t_\t_\t_\t_\t_\t_\tEntity=(e1)\n",
    "a.csv": "speaker,start,text\nZoë,1.5,We left.\n",
    "a.srt": "1\n00:00:01,000 --> 00:00:02,000\nZoë left.\n",
    "a.vtt": "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Zoë>We left.\n",
    "a.cha": "@UTF8\n@Begin\n*CHI:\tZoë left .\n@End\n",
    "a.TextGrid": TEXTGRID,
    "a.eaf": EAF,
    "a.tsv": (FIXTURES / "format1" / "corrected.tsv").read_text(),
}


def read_documents(read_files, name, content):
    return [text.document for text in read_files({name: content})]


@pytest.mark.parametrize("name", SAMPLES)
def test_encoding_compression_and_suffix_do_not_change_the_document(read_files, name):
    content = SAMPLES[name]
    expected = read_documents(read_files, name, content)
    assert expected[0].words
    variants = {
        name.upper().replace("A.", "a."): content.replace("\n", "\r\n").encode("utf-8-sig"),
        name: content.encode("utf-16"),
        f"{name}.gz": gzip.compress(content.encode()),
        f"{name}.xz": lzma.compress(b"\xfe\xff" + content.encode("utf-16-be")),
        f"{name}.bz2": bz2.compress(content.encode()),
        f"{name}.zst": zstd.compress(content.encode()),
    }
    if name != "a.md":
        variants["a"] = variants["a.txt"] = content
    for variant_name, variant in variants.items():
        assert read_documents(read_files, variant_name, variant) == expected, variant_name


@pytest.mark.parametrize("name", SAMPLES)
def test_record_survives_serialization(tmp_path, name):
    (tmp_path / name).write_text(SAMPLES[name])
    for record in read_records(find_input_files([tmp_path])[0]):
        expected, actual = parse_record(record), parse_record(Record.from_json(record.to_json()))
        assert (actual.document, actual.source, actual.cues) == (
            expected.document,
            expected.source,
            expected.cues,
        )


@pytest.mark.parametrize("name", SAMPLES)
@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.lists(
        st.tuples(st.integers(0, 999), st.integers(0, 9), st.text('<>"[]{}:,-0é\t\n ', max_size=3)),
        max_size=3,
    )
)
def test_damaged_file_is_rejected_or_gives_valid_offsets(read_files, name, edits):
    content = SAMPLES[name]
    for position, length, replacement in edits:
        position %= len(content)
        content = content[:position] + replacement + content[position + length :]
    with contextlib.suppress(InputError):
        for text in read_files({name: content}, check_language=False):
            assert len(text.offsets) == len(text.document.get_sentence_indices())
            assert all(0 <= start < end <= len(text.source) for start, end in text.offsets)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.rtf", "We left.", r"\.rtf files are not supported"),
        ("a.PDF", "We left.", r"\.pdf files are not supported"),
        ("a.txt", r"{\rtf1 We left.}", "RTF files are not supported"),
        ("a", "%PDF-1.4", "PDF files are not supported"),
        ("a.txt", "<!DOCTYPE html><p>We left.", "HTML files are not supported"),
        ("a.txt.gz", "We left.", "cannot be decoded"),
        ("a.txt.xz", lzma.compress(b"We left." * 99)[:-9], "cannot be decoded"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unsupported_file_is_rejected_by_name(read_files, name, content, message):
    with pytest.raises(InputError, match=message):
        read_files({name: content})


def test_explicit_format_overrides_the_rejection(read_files):
    assert read_files({"a.tex": "We left."}, format="text")[0].source == "We left."


def test_size_limit_applies_after_decompression(read_files, monkeypatch):
    monkeypatch.setattr(input_file, "MAX_FILE_BYTES", 1000)
    with pytest.raises(InputError, match="larger than"):
        read_files({"a.txt.gz": gzip.compress(b"We left. " * 200)})


@pytest.mark.parametrize(
    ("source", "language"),
    [
        ("Nous avons vendu la voiture. Le moteur était mort.", "fr"),
        ("Wir haben den Wagen verkauft. Der Motor war kaputt.", "de"),
        ("Vendimos el coche porque el motor no funcionaba y era muy viejo.", "es"),
        ("Мы продали машину, потому что она сломалась.", "ru"),
        ("我们卖掉了那辆车。发动机坏了。", "zh"),
    ],
)
def test_foreign_text_is_rejected_unless_the_check_is_off(source, language):
    with pytest.raises(InputError, match=f"not English .detected '{language}'"):
        parse_text(source, "a")
    assert parse_text(source, "a", InputOptions(check_language=False)).document.words


@pytest.mark.parametrize(
    "source",
    [
        "Bonjour!",
        "eggs flour milk butter sugar salt pepper onions",
        "Pt c/o SOB, hx COPD, rx salbutamol prn, BP 120/80 afebrile",
        "mm hm uh huh mm hm mm uh huh mm hm uh huh",
        "She said «je ne sais pas du tout» and they left the café.",
        pytest.param(
            "She was a historian, and these are her books. "
            + "La cour du Japon à une époque. " * 30,
            id="books",
        ),
        "Giovanni Battista Pergolesi visited Napoli.",
    ],
)
def test_unusual_english_is_accepted(source):
    assert parse_text(source, "a").document.words


def test_transcript_without_speakers_is_an_error():
    with pytest.raises(InputError, match="found no speaker"):
        parse_text("We left.", "a", InputOptions("transcript"))
    with pytest.raises(InputError, match=r"no line starts with a speaker of \['Cy'\]"):
        parse_text("Ann: We left.", "a", InputOptions(speakers=["Cy"]))


def test_turns_keep_their_speakers_and_text():
    text = parse_turns([("Note", "Bo: I sold the"), ("Note", "van"), ("7", "Why?")], "a")
    assert text.source == "Note: Bo: I sold the\nNote: van\n7: Why?\n"
    assert [s.speaker for s in text.document.sentences] == ["Note", "Note", "7"]
    assert text.get_turn_indices() == [0, 0, 1]


def test_single_turn_keeps_its_speaker():
    assert parse_turns([("Cy", "Ann: I left."), ("Cy", "Bo: Why?")], "a").list_speakers() == ["Cy"]


def test_ids_are_extended_until_they_differ():
    paths = [Path("in", name) for name in ("x/a.txt", "y/a.txt", "y/a.md", "x/b.conllu.xz")]
    assert assign_document_ids(paths) == ["x/a", "a.txt", "a.md", "b"]
    assert assign_document_ids(paths, Path("in")) == ["x/a", "y/a.txt", "y/a.md", "x/b"]


def test_corpus_reader_is_an_input_format(read_files):
    (text,) = read_files({"a.mrg": "(S (NP (PRP We)) (VP (VBD left)) (. .))"}, format="ptb")
    assert (text.source, len(text.document.mentions)) == ("We left.\n", 1)


def test_json_lines_are_streamed(tmp_path):
    lines = [json.dumps({"text": "We left."})] * 3000
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress("\n".join(lines).encode())[:-8])
    first, *_, last = read_records(find_input_files([tmp_path])[0])
    assert first.doc == "a-1" and isinstance(last, InputError)
