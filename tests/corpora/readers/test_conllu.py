import contextlib
from operator import attrgetter
from pathlib import Path

import pytest
import udapi
from document_builder import list_chains
from hypothesis import given, settings
from hypothesis import strategies as st

from givenness.corpora.document import MAX_NESTING
from givenness.corpora.formats.conllu import parse_block, split_blocks
from givenness.corpora.readers import conllu, table
from givenness.errors import InputError


def build_conllu(text):
    """Expand lines of `id form head misc` to CoNLL-U."""
    lines = [line.strip() for line in text.strip().split("\n")]
    row = "{}\t{}\t_\t_\t_\t_\t{}\t_\t_\t{}"
    return "\n".join(row.format(*x.split()) if x[:1].isdigit() else x for x in lines)


def parse_documents(text):
    return [parse_block(block) for block in split_blocks(text, "in.conllu", "in")]


def list_spans(annotated):
    return [(a.entity, a.start, a.end) for a in annotated.annotations]


SAMPLE = build_conllu("""
    # newdoc id = talk
    # global.Entity = eid-etype-head-other
    # speaker = Bo
    1-2 Ann's _ _
    1 Ann 3 Entity=(e1-place-3-infstat:new(e2-person-1)
    2 's 1 _
    3 flat 0 Entity=e1)|SpaceAfter=No
    3.1 gap _ Entity=(e2-person-1)
    4 . 3 _

    1 A 2 Bridge=e1<e3:part|Entity=(e3[1/2]-object-2
    2 door 3 Entity=e3[1/2])
    3 fell 0 _
    4 there 2 Entity=(e3[2/2]-object-2)(e1-place-1)
""")


def test_parses_tokens_empty_nodes_parts_and_bridges():
    (annotated,) = parse_documents(SAMPLE)
    assert annotated.document.get_text(0, 8) == "Ann's flat. A door fell there"
    assert [sentence.speaker for sentence in annotated.document.sentences] == ["Bo", ""]
    assert list_spans(annotated) == [("e1", 0, 3), ("e2", 0, 1), ("e3", 4, 8), ("e1", 7, 8)]
    flat, _, door, _ = annotated.annotations
    assert (flat.infstat, flat.entity_type) == ("new", "place")
    assert (door.anchor_start, door.anchor_end, door.bridging_type) == (0, 3, "part")


def test_udapi_finds_the_same_mentions(tmp_path):
    (tmp_path / "a b.conllu").write_text(SAMPLE + "\n\n")
    document = udapi.Document(str(tmp_path / "a b.conllu"))
    indices = {node: index for index, node in enumerate(document.nodes)}
    expected = [
        (m.entity.eid, indices[m.words[0]], indices[m.words[-1]] + 1)
        for m in document.coref_mentions
        if not m.head.is_empty()
    ]
    assert list_spans(next(conllu.read(tmp_path / "a b.conllu"))) == expected


def test_extra_whitespace_and_bom_are_ignored(tmp_path):
    padded = "\ufeff" + SAMPLE.replace("\n", " \r\n ").replace("\t", " \t") + "\r\n" * 3
    (tmp_path / "a.conllu").write_bytes(padded.encode())
    assert list(conllu.read(tmp_path / "a.conllu")) == parse_documents(SAMPLE)


def test_mention_may_cross_sentences():
    assert list_spans(parse_documents(build_conllu("1 a 0 Entity=(e1\n\n1 b 0 Entity=e1)"))[0]) == [
        ("e1", 0, 2)
    ]


def test_discontinuous_mentions_of_one_entity_may_nest():
    parts = ["(e[1/2])", "(e[1/2])", "(e[2/2])", "(e[2/2])"]
    text = build_conllu("\n".join(f"{n} x 0 Entity={part}" for n, part in enumerate(parts, 1)))
    assert list_spans(parse_documents(text)[0]) == [("e", 0, 4), ("e", 1, 3)]


def test_entity_layout_applies_to_later_documents():
    text = "# global.Entity = entity-GRP-infstat-identity\n1 a 0 _\n\n# newdoc\n1 b 0 "
    first, second = parse_documents(build_conllu(text + "Entity=(place-7-acc:com-Saint-Denis)"))
    assert (first.document.id, second.document.id) == ("in", "in-2")
    (mention,) = second.annotations
    assert (mention.entity, mention.infstat, mention.identity) == ("7", "acc:com", "Saint-Denis")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 a 0 Entity=(e1\n2 b 1 _", ":1: entity e1 is never closed"),
        ("1 a 0 _\n2 b 1 Entity=e1)", ":2: entity e1 is closed here"),
        ("1 a 0 Entity=(e1[2/2])", ":1: e1.* follows no part 1"),
        ("1 a 0 Entity=e1", ":1: cannot read Entity"),
        ("1 a 0 Entity=" + "(e" * (MAX_NESTING + 1), ":1: more than 100"),
        ("1 a 2 _\n2 b 1 _", ":1: the heads form a cycle"),
        ("1 a 5 _", ":1: the head lies outside"),
        ("1 a x _", ":1: the head 'x'"),
        ("1 a 0 _\n3 b 1 _", ":2: expected word 2"),
        ("a b", ":1: expected 10 columns"),
        ("# global.Entity = eid-infstat\n1 a 0 Entity=(e1-old)", ":2: infstat must be one of"),
        ("# newdoc id = a\n1 a 0 _\n\n# newdoc id = a\n1 a 0 _", ":4: a second document"),
    ],
    ids=lambda value: value[:30],
)
def test_invalid_file_is_reported_with_its_line(tmp_path, text, message):
    (tmp_path / "a.conllu").write_text(build_conllu(text))
    with pytest.raises(InputError, match=message):
        list(conllu.read(tmp_path / "a.conllu"))


@settings(derandomize=True, deadline=None, max_examples=500)
@given(
    st.lists(
        st.tuples(st.integers(0, len(SAMPLE)), st.integers(0, 4), st.text("()[]/-<|=#.\t\n 019e²")),
        max_size=3,
    )
)
def test_damaged_file_is_rejected_or_gives_valid_spans(edits):
    text = SAMPLE
    for position, length, insert in edits:
        text = text[:position] + insert[:3] + text[position + length :]
    with contextlib.suppress(InputError):
        for annotated in parse_documents(text):
            words = annotated.document.words
            assert all(0 <= m.start < m.end <= len(words) for m in annotated.document.mentions)
            assert all(word.form and -1 <= word.head < len(words) for word in words)


def test_source_text_uses_the_form_of_a_multiword_token(read_files):
    content = build_conllu("1 I 0 _\n2-3 won't _ _\n2 will 1 _\n3 not 1 _\n4 eat 1 _\n\n1 So 0 _")
    (text,) = read_files({"a.conllu": content})
    assert text.source == "I won't eat\nSo\n"
    assert text.offsets == [(0, 1), (2, 7), (2, 7), (8, 11), (12, 14)]
    assert text.document.get_text(0, 4) == "I will not eat"


def test_typed_bridges_of_gum_v12_are_read():
    lines = "# global.Entity = GRP-etype\n1 May 0 Entity=(10-time)\n2 June 1 {}|Entity=(35-time)"
    relation = "comparison-time;set-span-interval"
    (annotated,) = parse_documents(build_conllu(lines.format(f"Bridge=10<35:{relation}")))
    june = annotated.annotations[1]
    assert (june.anchor_start, june.anchor_end, june.bridging_type) == (0, 1, relation)


def test_format1_file_is_read_like_its_table():
    directory = Path(__file__).parents[2] / "fixtures" / "format1"
    (actual,) = conllu.read(directory / "corrected.conllu")
    (expected,) = table.read(directory / "corrected.tsv")
    assert actual.document == expected.document
    assert list_chains(actual) == list_chains(expected)
    get_labels = attrgetter("subtype", "infstat", "unique")
    assert list(map(get_labels, actual.annotations)) == list(map(get_labels, expected.annotations))
    assert actual.annotations[3].anchor_start == 2
