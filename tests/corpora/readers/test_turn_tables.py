"""Tables of turns in CSV, TSV, XLSX, Word, JSON Lines and JSON, and Whisper's output."""

import datetime
import io
import json
import zipfile

import docx
import openpyxl
import pytest
from docx.enum.style import WD_STYLE_TYPE

from givenness.errors import InputError

HEADER = ["Speaker", "Start Time", "End Time", "Utterance"]
ROWS = [["Ann", 1, 2.5, 'I sold it, "as is".'], ["Bo", 3, 4, "Why?"], ["Ann", 5, 6, "Rust."]]
EXPECTED = [(speaker, text, start, end) for speaker, start, end, text in ROWS]
OBJECTS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
CSV = """\
Speaker,Start Time,End Time,Utterance
Ann,1,2.5,"I sold it, ""as is""."
Bo,3,4,Why?
Ann,5,6,Rust.
"""


def join_rows(rows):
    return "\n".join("\t".join(map(str, row)) for row in rows)


def build_xlsx(*sheets):
    workbook, stream = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = workbook.create_sheet()
        for row in rows:
            sheet.append(row)
    workbook.save(stream)
    return stream.getvalue()


def build_docx(paragraphs=(), rows=()):
    document, stream = docx.Document(), io.BytesIO()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    table = document.add_table(0, len(rows[0])) if rows else None
    for row in rows:
        for cell, value in zip(table.add_row().cells, row, strict=True):
            cell.text = str(value)
    document.save(stream)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", CSV),
        ("a.CSV", "Interview 3\n\n" + CSV.replace("\n", "\r\n") + ",,,\n"),
        ("a.csv", join_rows([HEADER, *ROWS]).replace("\t", ";").replace("2.5", "2,5")),
        ("a.tsv", join_rows([HEADER, *ROWS])),
        ("a.txt", join_rows([HEADER, *ROWS]).encode("utf-16")),
        ("a.xlsx", build_xlsx([["Notes"]], [["Interview 3"], [], HEADER, *ROWS])),
        ("a.docx", build_docx(["Interview 3"], [HEADER, *ROWS])),
        ("a.jsonl", "\n".join(map(json.dumps, OBJECTS))),
        ("a.json", json.dumps(OBJECTS, indent=2)),
        ("a.jsonl", json.dumps({"id": "a", "turns": OBJECTS})),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 9 else "",
)
def test_each_container_gives_the_same_turns(read_turns, name, content):
    assert read_turns(name, content) == EXPECTED


def test_columns_option_names_the_columns(read_turns):
    content = "Person,Said,text\nAnn,I left.,x\n,It rained.,y\n"
    assert read_turns("a.csv", content, columns={"speaker": "Person", "text": "Said"}) == [
        ("Ann", "I left.", None, None),
        ("Ann", "It rained.", None, None),
    ]


def test_doc_column_separates_conversations(read_files):
    content = "conversation,speaker,text\nc1,Ann,Hi.\nc2,Cy,No.\nc1,Bo,Hello.\n"
    texts = read_files({"a.csv": content})
    assert {text.document.id: text.source for text in texts} == {
        "c1": "Ann: Hi.\nBo: Hello.\n",
        "c2": "Cy: No.\n",
    }


def test_rows_without_speakers_are_documents(read_files):
    texts = read_files({"a.csv": "id,text\n007,It rained.\n,We left.\n"})
    assert [(text.document.id, text.source) for text in texts] == [
        ("007", "It rained."),
        ("a-3", "We left."),
    ]


def test_json_lines_with_ids_and_distinct_speakers_stay_documents(read_files):
    lines = [json.dumps({"id": name, "speaker": name, "text": "We won."}) for name in "ab"]
    assert [text.source for text in read_files({"a.jsonl": "\n".join(lines)})] == ["We won."] * 2
    (text,) = read_files({"a.jsonl": "\n".join(lines)}, format="turns")
    assert text.list_speakers() == ["a", "b"]


@pytest.mark.parametrize(
    ("start", "end", "expected"),
    [
        ("00:01:02,5", "1:04", (62.5, 64)),
        ("6.25E+01", "64s", (62.5, 64)),
        (62500, 64000, (62.5, 64)),
        (datetime.time(0, 1, 2, 500_000), datetime.timedelta(seconds=64), (62.5, 64)),
        ("2024-03-01T10:00:00", "2024-03-01T10:00:04", (0, 4)),
    ],
)
def test_times_are_converted_to_seconds(read_turns, start, end, expected):
    content = build_xlsx([["start", "end", "text"], [start, end, "We left."]])
    assert read_turns("a.xlsx", content) == [("", "We left.", *expected)]


@pytest.mark.parametrize(
    "content",
    [
        "tmin,tier,text,tmax\n1,Ann,We left.,2.5",
        "Tier,Begin Time - ss.msec,End Time - ss.msec,text\nAnn,1.0,2.5,We left.",
        "Timespan,Content,Speaker\n0:01.0 - 0:02.5,We left.,Ann",
    ],
    ids=["Praat", "ELAN", "NVivo"],
)
def test_exported_column_names_are_recognized(read_turns, content):
    assert read_turns("a.csv", content) == [("Ann", "We left.", 1, 2.5)]


def test_unrecognized_speaker_column_gives_one_note(read_files):
    texts = read_files({"a.csv": "Spk,Text\nAnn,We left.\nBo,Why?"})
    assert ["--columns speaker=" in str(text.summary) for text in texts] == [True, False]
    assert texts[0].summary.skipped == {"column spk": 2}


def test_diarized_chunks_are_preferred(read_turns):
    chunk = {"timestamp": [1.0, 2.5], "text": " We left."}
    for speakers, expected in [([chunk | {"speaker": "A"}], "A"), ([{"name": "A"}], "")]:
        content = json.dumps({"speakers": speakers, "chunks": [chunk]})
        assert read_turns("a.json", content) == [(expected, "We left.", 1, 2.5)]


def test_rows_grouped_by_speaker_are_sorted_by_time(read_turns):
    assert read_turns("a.tsv", join_rows([HEADER, *sorted(ROWS)])) == EXPECTED


def test_whisper_words_have_their_own_times(read_files):
    words = [(" We", 0, 0.5), (" sold", 0.5, 1), (" it", 1, 1.5), (".", 1.5, 1.6)]
    segments = [
        {"start": 0, "end": 2, "text": " We sold it.", "speaker": "SPEAKER_00", "tokens": [1]},
        {"start": 2, "end": 3, "text": " Why?", "speaker": "SPEAKER_01"},
    ]
    segments[0]["words"] = [dict(zip(("word", "start", "end"), w, strict=True)) for w in words]
    (text,) = read_files({"call.json": json.dumps({"text": "ignored", "segments": segments})})
    assert (text.document.id, text.source) == (
        "call",
        "SPEAKER_00: We sold it.\nSPEAKER_01: Why?\n",
    )
    assert [text.get_times(index, index + 1) for index in (0, 2, 4)] == [(0, 0.5), (1, 1.5), (2, 3)]


@pytest.mark.parametrize(
    "value",
    [
        {"chunks": [{"timestamp": [1.0, 2.5], "text": " We left."}]},
        {"transcription": [{"offsets": {"from": 1000, "to": 2500}, "text": " We left."}]},
        {"segments": [{"start": 1, "end": 2.5, "text": " We left. [Typing]"}]},
        {
            "segments": [
                {
                    "start": 0,
                    "end": 3,
                    "text": " We left.",
                    "words": [
                        {"text": "We", "start": 1, "end": 2},
                        {"text": "left", "start": 2, "end": 2.5},
                    ],
                }
            ]
        },
    ],
)
def test_other_whisper_layouts_are_read(read_turns, value):
    assert read_turns("a.json", json.dumps(value)) == [("", "We left.", 1, 2.5)]


@pytest.mark.parametrize(
    "content",
    [
        build_docx(["Ann: I left.", "", "Bo: Why?", "Ann: Rain."]),
        build_docx(rows=[["Ann", "I left."], ["Bo", "Why?"], ["Ann", "Rain."]]),
    ],
    ids=["paragraphs", "table"],
)
def test_word_speakers_are_inferred(read_turns, content):
    assert [turn[:2] for turn in read_turns("a.docx", content)] == [
        ("Ann", "I left."),
        ("Bo", "Why?"),
        ("Ann", "Rain."),
    ]


def test_word_table_keeps_the_sentences_around_it(read_turns):
    rows = [["Person", "Said"], ["Ann", "I left."], ["Person", "Said"], ["Bo", "Why?"]]
    document = docx.Document(io.BytesIO(build_docx(["Interview 3", "It is on."], rows)))
    document.add_paragraph("Tell me.")
    cell, control = document.tables[0].cell(1, 1)._tc, docx.oxml.OxmlElement("w:sdt")
    cell.addprevious(control)
    control.append(docx.oxml.OxmlElement("w:sdtContent"))
    control[0].append(cell)
    document.save(stream := io.BytesIO())
    turns = read_turns("a.docx", stream.getvalue(), columns={"speaker": "Person", "text": "Said"})
    assert [turn[:2] for turn in turns] == [
        ("", "It is on."),
        ("Ann", "I left."),
        ("Bo", "Why?"),
        ("Bo", "Tell me."),
    ]


def test_word_cover_form_is_not_a_table_of_turns(read_files):
    document = docx.Document(io.BytesIO(build_docx(rows=[["Name", "Bo", "Content", "Vans"]])))
    for paragraph in ["Ann: I left.", "Bo: Why?", "Ann: Rain."]:
        document.add_paragraph(paragraph)
    document.save(stream := io.BytesIO())
    assert read_files({"a.docx": stream.getvalue()})[0].list_speakers() == ["Ann", "Bo"]


def test_word_page_break_separates_words(read_turns):
    document = docx.Document()
    run = document.add_paragraph().add_run("We sold the")
    run.add_break(docx.enum.text.WD_BREAK.PAGE)
    run.add_text("van.")
    document.save(stream := io.BytesIO())
    assert read_turns("a.docx", stream.getvalue())[0][1] == "We sold the van."


def test_word_tracked_changes_are_accepted(read_turns):
    document, stream = docx.Document(), io.BytesIO()
    paragraph = document.add_paragraph("We sold ")
    for tag, text in [("w:del", "the car"), ("w:ins", "the van")]:
        change = docx.oxml.OxmlElement(tag)
        change.append(paragraph.add_run(text)._r)
        paragraph._p.append(change)
    document.save(stream)
    assert read_turns("a.docx", stream.getvalue())[0][1] == "We sold the van"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "a,b\n1,2\n", "no header row has the columns text; name yours"),
        ("a.csv", "speaker,text\nAnn,Well, no.\n", ":2: the row has more cells"),
        ("a.csv", 'speaker,text\nAnn,"Well\nBo,No.\n', ":2: a cell starts with a quotation mark"),
        ("a.csv", "speaker,start,text\nAnn,soon,No.\n", ":2: start must be seconds or h:mm:ss"),
        ("a.csv", "speaker,text,Text\nAnn,No.,x\n", "two columns are named 'text'"),
        ("a.xlsx", build_xlsx([HEADER, *ROWS], [HEADER, *ROWS]), "choose with --sheets"),
        ("a.csv", "speaker,text,\nAnn,Well, no.\n", ":2: the row has more cells"),
        ("a.csv", "speaker,text,message\nAnn,Go on.,Not now.\n", "use --columns text=NAME"),
        ("a.csv", "speaker,utterance,said\nAnn,1,Go on.\n", "use --columns text=NAME"),
        ("a.csv", "participant,role,text\np1,host,Hi.\np1,guest,Hi.\n", "--columns speaker=NAME"),
        ("a.csv", "id,speaker,text\n1,A,Hi.\n2,B,Hi.\n1,C,Hi.\n2,D,Hi.\n", "--columns doc=id"),
        ("a.csv", "name,text\nAnn,Fine.\nBo,Bad.\nCy,Good.\n", "--columns speaker= if each row"),
        ("a.csv", "time,text\n2024-05-01,Fine.\n2024-05-02,Bad.\n", "--columns start= if each row"),
        ("a.csv", "id,time,text\n1,45292.4,Fine.\n2,45293.5,Bad.\n", "--columns start= if each"),
        ("a.csv", "speaker,start,text\nAnn,0,Hi.\nBo,4000,Hi.\n", "seconds or milliseconds"),
        ("a.xlsx", "Ann: No.", "not a valid .xlsx file"),
        ("a.docx", build_xlsx([HEADER]), "not a valid Word document"),
        (
            "a.jsonl",
            '{"speaker": "A", "text": "No."}\n{"speaker": "B"}',
            ":2: a turn has no 'text'",
        ),
        ("a.json", '{"name": "package"}', "other JSON is not supported"),
        ("a.json", '{\n"text": }', ":2: not JSON"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_invalid_table_is_an_error(read_files, name, content, message):
    with pytest.raises(InputError, match=message):
        read_files({name: content})


@pytest.mark.parametrize(
    ("content", "columns", "expected"),
    [
        ("id,who,text\n1,A,a\n2,B,b\n2,A,c\n3,B,d\n", {}, ["a"]),
        ("id,who,text\n1,A,a\n1,A,b\n2,B,c\n2,B,d\n3,A,e\n", {}, ["a"]),
        ("id,who,text\n7,A,a\n7,B,b\n8,A,c\n8,B,d\n", {}, ["7", "8"]),
        ("id,who,text\n7,A,a\n7,B,b\n8,A,c\n8,B,d\n", {"doc": ""}, ["a"]),
        ("id,time,text\n7,2024-05-01 09:00,a\n8,2024-05-02 09:00,b\n", {}, ["7", "8"]),
        ("id,time,text\n7,0:01,a\n8,0:04,b\n", {}, ["a"]),
        ("name,text\nA,a\nB,b\nC,c\n", {"speaker": ""}, ["a-2", "a-3", "a-4"]),
        ("name,text\nA,a\nB,b\nC,c\n", {"doc": ""}, ["a"]),
    ],
    ids=["row id", "turn id", "conversation id", "one", "survey", "cues", "answers", "turns"],
)
def test_rows_are_grouped_into_documents(read_files, content, columns, expected):
    texts = read_files({"a.csv": content}, columns=columns)
    assert [text.document.id for text in texts] == expected


def test_numbers_are_not_the_text_and_case_does_not_split_a_speaker(read_files):
    content = "who,text,speech\nBo,1,Go on.\nAl,2,No.\nBO,3,Do.\n"
    assert read_files({"a.csv": content})[0].source == "Bo: Go on.\nAl: No.\nBo: Do.\n"


def test_quotation_marks_in_tsv_are_text_unless_they_enclose_the_cell(read_files):
    content = 'speaker\ttext\nAnn\t"Go," I said.\nBo\t"Why\nAnn\t"I\n""did""."\n'
    assert (
        read_files({"a.tsv": content})[0].source == 'Ann: "Go," I said.\nBo: "Why\nAnn: I "did".\n'
    )


def test_unread_sheets_are_counted_and_chosen_sheets_are_documents(read_files):
    files = {"a.xlsx": build_xlsx([HEADER, *ROWS], [["Bo", "Go on."]], [HEADER, ROWS[1]])}
    texts = read_files(files, sheets=["*"])
    assert [text.document.id for text in texts] == ["a/Sheet1", "a/Sheet3"]
    assert texts[0].summary.skipped == {"sheet Sheet2": 3}
    assert read_files(files, sheets=["sheet3"])[0].source == "Bo: Why?\n"


def test_distant_cell_is_refused_before_the_sheet_is_allocated(read_files):
    workbook = openpyxl.Workbook()
    workbook.active["XFD1000000"] = "x"
    workbook.save(xlsx := io.BytesIO())
    with zipfile.ZipFile(ods := io.BytesIO(), "w") as archive:
        archive.writestr(
            "content.xml",
            '<table:table><table:table-row table:number-rows-repeated="1000000">'
            '<table:table-cell table:number-columns-repeated="16384" office:value-type="float"/>',
        )
    for name, stream in {"a.xlsx": xlsx, "a.ods": ods}.items():
        with pytest.raises(InputError, match="up to row 1000000 and column 16384"):
            read_files({name: stream.getvalue()})


def test_whisperx_words_have_their_own_speakers(read_turns):
    words = [
        {"word": "Ready?", "start": 0, "end": 1, "speaker": "A"},
        {"word": "In", "start": "1", "end": "2", "speaker": "B"},
        {"word": "5."},
    ]
    segments = [
        {"start": 0, "end": 3, "text": "Ready? In 5.", "speaker": "A", "words": words},
        {"start": 4, "end": 5, "text": "Hey."},
    ]
    assert read_turns("a.json", json.dumps({"segments": segments})) == [
        ("A", "Ready?", 0, 1),
        ("B", "In 5.", 1, 3),
        ("", "Hey.", 4, 5),
    ]


def test_word_hidden_text_is_not_read(read_files):
    document = docx.Document()
    document.styles.add_style("Secret", WD_STYLE_TYPE.CHARACTER).font.hidden = True
    document.styles.add_style("Name", WD_STYLE_TYPE.CHARACTER).base_style = document.styles[
        "Secret"
    ]
    document.styles.add_style("Aside", WD_STYLE_TYPE.PARAGRAPH).font.hidden = True
    paragraph = document.add_paragraph("We met ")
    paragraph.add_run("Jo ").font.hidden = True
    paragraph.add_run("Smith ", "Name")
    paragraph.add_run("P2.", "Name").font.hidden = False
    document.add_paragraph("She lives in Leeds.", "Aside")
    document.save(stream := io.BytesIO())
    (text,) = read_files({"a.docx": stream.getvalue()})
    assert (text.source, text.summary.skipped) == ("We met P2.", {"hidden text": 6})
