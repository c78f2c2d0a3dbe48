"""The first rule whose condition holds."""

from givenness.features.phrase_context import RuleMatch


def features(fired: RuleMatch) -> list[str]:
    return [fired.rule]
