import io
import re
from unittest.mock import patch

import pytest
import udapi
from hypothesis import given, settings
from hypothesis import strategies as st
from result_helpers import label_spans, render_results
from udapi.block.read.conllu import Conllu
from udtools import Validator
from udtools.data import Data

from givenness.corpora.formats.conllu import parse_block, split_blocks

VALIDATOR_DATA = Data()  # Loading it takes far longer than a validation.


def insert_tabs(content):
    lines = content.split("\n")
    return "\n".join(line if line[:1] == "#" else line.replace(" ", "\t") for line in lines)


COREFUD = insert_tabs("""# newdoc id = talk
# global.Entity = eid-etype-head-other
# meta::genre = chat
# sent_id = 1
# speaker = Bo
# text = Ann's dog barked, hers
1-2 Ann's _ _ _ _ _ _ _ _
1 Ann Ann PROPN NNP _ 3 nmod:poss _ Entity=(e7-animal-3-infstat:giv,link:sgl(e8-person-1)|Note=x
2 's 's PART POS _ 1 case _ _
3 dog dog NOUN NN _ 4 nsubj _ Entity=e7)
4 barked bark VERB VBD _ 0 root _ Entity=(e9[1/2]-event-1)|SpaceAfter=No
4.1 gap _ _ _ _ _ _ 4:obj Entity=(e8-person-1)
5 , , PUNCT , _ 4 punct _ _
6 hers hers PRON PRP _ 4 obj _ Bridge=e8<e9|Entity=(e9[2/2]-event-1)

""")
# The toy predictor puts all three mentions in one chain.
NAMESAKES = insert_tabs("""# newdoc
# global.Entity = eid-etype-head-other-identity
# sent_id = 1
# text = Paris likes Paris Paris
1 Paris Paris PROPN _ _ 2 nsubj _ Entity=(e1-person-1--Paris_Hilton)
2 likes like VERB _ _ 0 root _ _
3 Paris Paris PROPN _ _ 2 obj _ Entity=(e2-place-1--Paris)
4 Paris Paris PROPN _ _ 3 appos _ Entity=(e2-place-1--Paris)

""")


def read_with_udapi(content):
    document = udapi.Document()
    with patch("gc.collect"):  # Udapi collects after each file, which takes most of its time.
        Conllu(filehandle=io.StringIO(content)).apply_on_document(document)
    return document


def list_validation_errors(content):
    """Run UD's validator as CorefUD does. It needs trees, so unparsed words get flat ones."""
    content = re.sub(r"(?m)^(1\t[^\t]+)(\t_){6}", r"\1\t_\tX\t_\t_\t0\troot", content)
    content = re.sub(r"(?m)^(\d+\t[^\t]+)(\t_){6}", r"\1\t_\tX\t_\t_\t1\tdep", content)
    report = io.StringIO()
    with patch("udtools.data.Data", return_value=VALIDATOR_DATA):
        validator = Validator(lang="en", level=2, check_coref=True, output=report)
    validator.validate_file_handle(io.StringIO(content))
    return [line for line in report.getvalue().splitlines() if "WARNING" not in line]


def test_validator_detects_invalid_entities():
    invalid = NAMESAKES.replace("(e1-", "(e2-")
    assert "entity-type-mismatch" in list_validation_errors(invalid)[0]


def test_unpredicted_annotation_is_preserved(cli):
    output = cli("annotate", "-f", "conllu", "--mentions", "given", stdin=COREFUD.encode()).out
    assert output == (
        COREFUD.replace("head-other", "head-other-infstat-subtype-unique")
        .replace("(e7-animal-3-infstat:giv,link:sgl", "(e1-animal-3-link:sgl-new-new-false")
        .replace("(e8-person-1)|", "(e2-person-1--new-new-true)|")
        .replace("Entity=e7)", "Entity=e1)")
        .replace("Entity=(e8-person-1)", "_")
        .replace("Bridge=e8<e9|", "")
        .replace("(e9[", "(e3[")
        .replace("-event-1)", "-event-1--new-new-false)")
    )
    mentions = read_with_udapi(output).coref_mentions
    assert [(mention.span, mention.head.form, mention.entity.etype) for mention in mentions] == [
        ("1-3", "dog", "animal"),
        ("1", "Ann", "person"),
        ("4,6", "barked", "event"),
    ]


def test_entity_has_one_type_and_identity(cli):
    assert list_validation_errors(NAMESAKES) == []
    output = cli("annotate", "-f", "conllu", "--mentions", "given", stdin=NAMESAKES.encode()).out
    assert list_validation_errors(output) == [] and output.startswith("# newdoc\n")
    (entity,) = read_with_udapi(output).coref_entities
    first = entity.mentions[0].other
    assert (entity.etype, first["identity"]) == ("place", "Paris")
    assert (first["input_etype"], first["input_identity"]) == ("person", "Paris_Hilton")


@pytest.mark.parametrize("names", [("a.txt", "b.conllu"), ("b.conllu", "a.txt")])
def test_entity_fields_are_preserved_in_any_input_order(cli, names):
    files = {"a.txt": "Ann left the room.", "b.conllu": NAMESAKES}
    output = cli("annotate", *names, "-f", "conllu", files=files).out
    identities = [mention.other["identity"] for mention in read_with_udapi(output).coref_mentions]
    assert sorted(identities) == ["", "", "Paris", "Paris", "Paris"]
    assert list_validation_errors(output) == []


def test_repeated_sentence_ids_are_made_unique(cli):
    files = {"a.conllu": NAMESAKES, "b.conllu": NAMESAKES}
    output = cli("annotate", *files, "-f", "conllu", files=files).out
    assert re.findall("sent_id = (.*)", output) == ["1", "b-1"]


def test_head_number_counts_empty_nodes(cli):
    content = insert_tabs("""# text = the dog
1 the the DET _ _ 2 det 2:det _
1.1 big big ADJ _ _ _ _ 2:amod _
2 dog dog NOUN _ _ 0 root 0:root _
""")
    (mention,) = read_with_udapi(
        cli("annotate", "-f", "conllu", "a.conllu", files={"a.conllu": content}).out
    ).coref_mentions
    assert mention.head.form == "dog"


def test_raw_text_gets_predicted_heads_types_and_links(cli):
    output = cli("annotate", "-f", "conllu", stdin=b"I saw a flat and the door.").out
    *_, mention = read_with_udapi(output).coref_mentions
    assert (mention.head.form, mention.entity.etype) == ("door", "object")
    assert (mention.other["bridging_type"], mention.other["p_anchor"]) == (
        "entity%2Dmeronomy",
        "0.55",
    )


def test_relabelling_own_output_is_idempotent(cli):
    output = cli("annotate", "-f", "conllu", stdin=b"Ann: I saw a flat.\nBo: And the door?").out
    assert "# global.Entity = eid-etype-head-other-" in output and "Bridge=e3<e4:part" in output
    assert cli("annotate", "-f", "conllu", stdin=output.encode()).out == output


@st.composite
def generate_results(draw):
    words = draw(st.lists(st.sampled_from(["the", "cat", "#", "_", "("]), min_size=1, max_size=8))
    spans = st.lists(st.integers(0, len(words)), min_size=2, max_size=2, unique=True).map(sorted)
    return label_spans(" ".join(words), draw(st.sets(spans.map(tuple), max_size=8)), "some text")


@settings(derandomize=True, deadline=None, max_examples=80)
@given(generate_results())
def test_any_spans_round_trip_and_validate(result):
    output = render_results([result], "conllu")
    assert list_validation_errors(output) == []
    expected = [(m.start, m.end, m.infstat, m.subtype, m.unique) for m in result]
    (parsed,) = map(parse_block, split_blocks(output, "out", "out"))
    annotations = parsed.annotations
    assert [(a.start, a.end, a.infstat, a.subtype, a.unique) for a in annotations] == expected
    assert parsed.document.words == result.text.document.words
    assert sorted(expected) == sorted(
        (m.words[0].ord - 1, m.words[-1].ord, o["infstat"], o["subtype"], o["unique"] == "true")
        for m in read_with_udapi(output).coref_mentions
        for o in [m.other]
    )
    if not any(a.start < b.start < a.end < b.end for a in result for b in result):
        assert [a.entity for a in annotations] == [f"e{m.entity}" for m in result]
