"""The subtype that the rules predict. One feature for each rule would repeat `rule_conditions`."""

from givenness.features.phrase_context import RuleMatch


def features(fired: RuleMatch) -> list[str]:
    return [fired.subtype]
