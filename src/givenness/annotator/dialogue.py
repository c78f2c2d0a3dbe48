"""Labels a dialogue one turn at a time."""

from givenness.annotator.api import check_turns
from givenness.annotator.labelling import OptionalPath, load_predictor
from givenness.annotator.mention_builder import MentionBuilder
from givenness.corpora.input.options import InputOptions
from givenness.corpora.input.parsing import parse_turns
from givenness.corpora.mention import Mention
from givenness.neural.incremental import IncrementalPredictor

TURN_OPTIONS = InputOptions(check_language=False)  # One turn is too short to tell its language.


class Dialogue:
    """Labels each turn from the earlier turns alone. A mention never changes once returned.

    `doc` is the id in each mention. The other parameters are those of `annotate`.
    """

    def __init__(
        self,
        *,
        doc: str = "dialogue",
        model: OptionalPath = None,
        encoder: OptionalPath = None,
        threads: int | None = None,
    ) -> None:
        self.doc = doc
        self.mentions: list[Mention] = []
        self._predictor = IncrementalPredictor(load_predictor(model, encoder, threads))
        self._builder = MentionBuilder()
        self._lines: list[str] = []

    @property
    def source(self) -> str:
        """The text that `start_char` and `end_char` index: a line `speaker: text` for each turn."""
        return "".join(self._lines)

    def add_turn(self, speaker: str, text: str) -> list[Mention]:
        """Return the mentions of `text`. Positions and entities count through the dialogue."""
        check_turns([(speaker, text)], self.doc)
        turn = parse_turns([(speaker, text)], self.doc, TURN_OPTIONS)
        mentions = self._builder.build_mentions(turn, self._predictor.predict_turn(turn.document))
        self._lines.append(turn.source)
        self.mentions += mentions
        return mentions
