"""Abandoned phrases, and corpora that identify only some mentions."""

import numpy as np
import pytest
from document_builder import build_annotated, list_chains
from toy_training import build_examples

from givenness.neural.inputs.candidates import LATER_COUNT
from givenness.neural.outputs import LABEL_COLUMNS
from givenness.neural.training import fiction
from givenness.neural.training.examples import UNKNOWN


def test_abandoned_phrase_is_no_mention_and_its_repair_inherits_its_status():
    story = build_annotated(
        "[tea/NN/3/reparandum|tea new new] um/UH/3/discourse "
        "[tea/NN/4/nsubj|tea old/identity giv:act] came/VBD/0/root"
    )
    (example,) = build_examples([story])
    assert example.spans.tolist() == example.detection_spans.tolist() == [[2, 3]]
    assert example.p_antecedent.tolist() == [0]
    for key in ("infstat", "new"), ("subtype", "new"), ("discourse_new", "true"):
        assert example.label_probabilities[0, LABEL_COLUMNS[key]] == 1


def test_mention_of_unknown_entity_gets_no_gradient():
    torch = pytest.importorskip("torch")
    from givenness.neural.network.linker import LinkerOutput
    from givenness.neural.training.batches import Targets
    from givenness.neural.training.losses import _compute_link_losses

    # Mention 2 continues mention 0, and nothing is known of mention 1.
    candidates = torch.tensor([[-1] * LATER_COUNT + row for row in ([-1, -1], [0, -1], [1, 0])])
    scores = torch.zeros(candidates.shape, requires_grad=True)
    logits, rows = scores - 1e4 * (candidates < 0), torch.tensor([[-1], [-1], [0]])
    targets = Targets(*[None] * len(Targets._fields))._replace(
        entities=torch.tensor([0, UNKNOWN, 0]),
        **dict.fromkeys(["antecedents", "anchors"], rows),
        **dict.fromkeys(["antecedent_weights", "anchor_weights"], (rows >= 0).float()),
        **dict.fromkeys(["p_antecedent", "p_anchor"], torch.tensor([0.0, 0.0, 1.0])),
        label_probabilities=torch.zeros(3, len(LABEL_COLUMNS)),
    )
    padded = torch.nn.functional.pad(logits, (1, 0))
    output = LinkerOutput(None, padded, logits, logits[None], logits)
    _compute_link_losses(output, candidates, targets, 0)["antecedent"].backward()
    assert np.sign(scores.grad[:, LATER_COUNT:].numpy()).tolist() == [[0, 0], [0, 0], [0, -1]]


def write_novel(directory):
    directory.mkdir(parents=True)
    (directory / "novel_text.txt").write_text('"I saw you," said Vera\nLund.\n\nOtto ran.\n')
    (directory / "character_info.csv").write_text(
        "Main Name,Aliases\nVera Lund,\"{'Vera', '_aunt'}\"\nOtto,['Otto']\n"
    )
    (directory / "quotation_info.csv").write_text(
        "quoteByteSpans,speaker,mentionSpansList,mentionEntitiesList\n"
        '"[[1, 11]]",Vera,"[[[7, 10]]]","[[[\'Otto\']]]"\n'
    )


def test_novel_has_chains_of_names_and_quoted_pronouns_unless_it_is_reserved(tmp_path):
    for name in ("Toy", *fiction.NOVEL_SPLITS):
        write_novel(tmp_path / "pdnc" / name)
    (annotated,) = fiction.read_training_texts(tmp_path)
    assert annotated.document.id == "Toy#0"
    assert list_chains(annotated) == [["I", "Vera Lund"], ["you", "Otto"]]
