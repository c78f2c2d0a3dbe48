import pytest

from givenness.corpora.readers import gum
from givenness.errors import InputError

CONLLU = """# newdoc id = GUM_news_van
# global.Entity = GRP-etype-infstat
1 The the DET DT _ 2 det _ Entity=(1-object-new
2 van van NOUN NN _ 6 nsubj _ _
3 that that PRON WDT PronType=Rel 5 obj _ _
4 Ann Ann PROPN NNP _ 5 nsubj _ Entity=(2-person-new)
5 sold sell VERB VBD _ 2 acl:relcl _ Entity=1)
6 broke break VERB VBD _ 0 root _ _
"""
TREE = """(ROOT
  (S (NP (NP (DT The) (NN van))
      (SBAR (WHNP (WDT that)) (S (NP (NNP Ann)) (VP (VBD sold)))))
    (VP (VBD broke))))
"""


@pytest.fixture
def read_gum(tmp_path):
    def read(tree, conllu=CONLLU):
        lines = [
            line if line.startswith("#") else line.replace(" ", "\t")
            for line in conllu.splitlines()
        ]
        for name, text in (("dep/GUM_a.conllu", "\n".join(lines)), ("const/GUM_a.ptb", tree)):
            (tmp_path / name).parent.mkdir()
            if text is not None:
                (tmp_path / name).write_text(text)
        return list(gum.read(tmp_path / "dep/GUM_a.conllu"))

    return read


def test_relative_pronoun_joins_the_chain_of_its_noun(read_gum):
    (annotated,) = read_gum(TREE)
    van, that, ann = annotated.annotations
    assert [(m.start, m.end, m.added) for m in annotated.document.mentions] == [
        (0, 5, False),
        (2, 3, True),
        (3, 4, False),
    ]
    assert van.entity == that.entity != ann.entity
    assert that.infstat is None
    assert annotated.document.sentences[0].tree == " ".join(TREE.split())


@pytest.mark.parametrize(
    ("tree", "cause"),
    [
        (None, "No such file"),
        (TREE * 2, "2 trees for 1 sentences"),
        (TREE.replace("(DT The)", ""), "tree 1 has 5 leaves for 6 words"),
        (TREE.rstrip()[:-1], "the brackets of tree 1 do not balance"),
    ],
    ids=["missing", "extra", "short", "cut"],
)
def test_tree_that_does_not_match_the_words_is_an_error(read_gum, tree, cause):
    with pytest.raises(InputError, match=f"GUM_a.ptb: {cause}"):
        read_gum(tree)


def test_untyped_bridging_link_identifies_an_older_release(read_gum):
    conllu = CONLLU.replace("Entity=(2-", "Bridge=1<2|Entity=(2-")
    with pytest.raises(InputError, match=r"GUM V11 or older; replace it with GUM V12\.2"):
        read_gum(TREE, conllu)


def test_typed_bridging_link_is_read(read_gum):
    (annotated,) = read_gum(TREE, CONLLU.replace("Entity=(2-", "Bridge=1<2:set-member|Entity=(2-"))
    ann = annotated.annotations[-1]
    assert (ann.bridging_type, ann.anchor_start, ann.anchor_end) == ("set-member", 0, 5)


def test_inferable_mention_without_a_link_is_bridging(read_gum):
    (annotated,) = read_gum(TREE, CONLLU.replace("person-new", "person-acc:inf"))
    assert [annotation.bridging_type for annotation in annotated.annotations] == ["", "", "other"]


def test_auto_status_follows_the_position_in_the_chain(read_gum):
    sentences = [f"1 It it PRON PRP _ 0 root _ Entity=({entity}-object-auto)" for entity in "1121"]
    conllu = "# global.Entity = GRP-etype-infstat\n" + "\n\n".join(sentences)
    (annotated,) = read_gum("(ROOT (PRP It))" * 4, conllu)
    assert [a.infstat for a in annotated.annotations] == ["new", "giv:act", "new", "giv:inact"]


def test_official_splits_exclude_reddit_and_gentle(tmp_path):
    (tmp_path / "splits.md").write_text(
        "# Splits\n\n## dev\n\n  * GUM_bio_a\n  * GUM_reddit_b\n\n## test\n  * GUM_news_c\n"
        "## test2\n  * GENTLE_poetry_d\n"
    )
    assert gum.splits(tmp_path) == {
        "dev": [tmp_path / "dep/GUM_bio_a.conllu"],
        "test": [tmp_path / "dep/GUM_news_c.conllu"],
    }
