import io
import json
import unicodedata
from itertools import pairwise
from pathlib import Path

import cassis
from hypothesis import given, settings
from hypothesis import strategies as st
from result_helpers import label_spans

from givenness.annotator.writers import xmi
from givenness.corpora.input.parsing import parse_text

SOURCE = '😀 "Ann" & Bo saw a flat.\r\n\x1b The door <pleased> Ann.'
FRAGMENTS = [
    "Ann",
    "the ",
    "it",
    ". ",
    " ",
    "\n",
    *"😀\x07\xa0\u200b\u200d\u202e\u2066\u2069\ufeff",
]
TYPE_SYSTEM = cassis.load_typesystem(xmi.build_companion_files()[xmi.TYPE_SYSTEM_FILENAME].decode())


def load_cas(path):
    type_system = cassis.load_typesystem(path.with_name("givenness-types.xml"))
    return cassis.load_cas_from_xmi(path, cassis.merge_typesystems(type_system))


def test_cassis_reads_spans_and_relations(cli):
    rows = cli("annotate", "a.txt", files={"a.txt": SOURCE}).rows
    assert cli("annotate", "a.txt", "-o", "out/a.xmi").status == 0
    cas = load_cas(Path("out/a.xmi"))
    assert cas.sofa_string == SOURCE.replace("\x1b", " ")
    assert [
        (span.get_covered_text(), span.status, span.entity, span.unique, span.p_bridging)
        for span in cas.select("GivennessMention")
    ] == [
        (row["text"], row["type"], row["entity"], row["unique"], row["p_bridging"]) for row in rows
    ]
    assert [
        (link.relation, link.Governor.get_covered_text(), link.Dependent.get_covered_text())
        for link in cas.select("GivennessLink")
    ] == [("coreference", "Ann", "Ann"), ("bridging", "The door", "a flat")]
    first_sentence = cas.select("Sentence")[0]
    tokens = cas.select_covered("Token", first_sentence)
    assert [token.get_covered_text() for token in tokens[:3]] == ["😀", '"', "Ann"]


@settings(max_examples=60)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=12).map("".join))
def test_output_satisfies_the_import_checks_of_inception(source):
    source += " ok"
    word_count = len(parse_text(source, "text").document.words)
    result, stream = label_spans(source, [(i, i + 1) for i in range(word_count)]), io.BytesIO()
    xmi.write_document(result, stream)
    cas = cassis.load_cas_from_xmi(stream.getvalue().decode(), TYPE_SYSTEM)
    assert not cas.sofa_string.startswith("\ufeff") and cas.select("GivennessMention")
    sentences = cas.select("Sentence")
    for annotation in cas.select_all_annotations():
        text = annotation.get_covered_text()
        assert {unicodedata.category(text[i]) for i in (0, -1)}.isdisjoint({"Cc", "Cf", "Zs"})
        assert any(s.begin <= annotation.begin and annotation.end <= s.end for s in sentences)
    for layer in (sentences, cas.select("Token")):
        assert all(first.end <= second.begin for first, second in pairwise(layer))
    for link in cas.select("GivennessLink"):
        assert (link.begin, link.end) == (link.Dependent.begin, link.Dependent.end)


def test_several_documents_need_a_directory(cli):
    docs = ["../a", "b", "B"]
    lines = "\n".join(json.dumps({"id": doc, "text": f"Ann saw {doc}"}) for doc in docs)
    result = cli("annotate", "in.jsonl", "-o", "out.xmi", files={"in.jsonl": lines})
    assert result.status == 1 and "directory" in result.err
    assert [path.name for path in Path().iterdir()] == ["in.jsonl"]

    for _ in range(2):
        assert cli("annotate", "in.jsonl", "-f", "xmi", "-o", "out").status == 0
    paths = list(Path("out").glob("*.xmi"))
    assert len({path.name.lower() for path in paths}) == len(docs)
    assert {load_cas(path).sofa_string for path in paths} == {f"Ann saw {doc}" for doc in docs}


def test_edited_file_in_directory_is_preserved(cli):
    cli("annotate", "a.txt", "-f", "xmi", "-o", "out", files={"a.txt": SOURCE})
    edited = Path("out/a.xmi").read_text().replace("med/part", "med/set")
    result = cli("annotate", "a.txt", "-f", "xmi", "-o", "out", files={"out/a.xmi": edited})
    assert (result.status, Path("out/a.xmi").read_text()) == (1, edited)
