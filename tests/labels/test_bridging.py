from document_builder import build_annotated

from givenness.labels.bridging import extract_bridging_labels


def test_extract_bridging_labels_needs_a_link_and_skips_unchecked_mentions():
    source = build_annotated("[a flat] , [the door] , [one] , [it]")
    _, door, one, unchecked = source.annotations
    assert list(extract_bridging_labels(source.annotations, "model")) == []

    door.anchor_start, door.anchor_end = one.anchor_start, one.anchor_end = 0, 2
    one.bridging_type, unchecked.checked = "set-member;comparison-sense", False
    labels = extract_bridging_labels(source.annotations, "model")
    assert [(label.label, label.anchor_end, label.basis) for label in labels] == [
        ("none", None, "model"),
        ("other", 2, "model"),
        ("set-member", 2, "model"),
    ]
