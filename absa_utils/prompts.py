"""The papers' prompts: a pattern that asks about an aspect, and a verbalizer that names the answers."""

import warnings
from collections import UserDict
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

GOOD_BAD_OK = {"positive": "good", "negative": "bad", "neutral": "ok"}
YES_NO = {"yes": "Yes", "no": "No"}


@dataclass(frozen=True)
class Prompt:
    pattern: str  # holds {aspect} and {mask}
    verbalizer: dict[str, Any] = field(default_factory=GOOD_BAD_OK.copy)  # label -> a word, or a list
    own_segment: bool = True  # [CLS] review [SEP] pattern [SEP], or else one run of text

    def __post_init__(self) -> None:
        if self.pattern.count("{mask}") != 1:
            raise ValueError(f"A pattern needs exactly one {{mask}}: {self.pattern!r}")
        try:
            self.fill("aspect", "mask")
        except (LookupError, ValueError, AttributeError) as error:
            raise ValueError(f"Only {{aspect}} and {{mask}} may stand in braces: {self.pattern!r}") from error
        for label in self.verbalizer:
            if not self.words(label) or not all(word.strip() for word in self.words(label)):
                raise ValueError(f"The label {label} needs a word.")

    def words(self, label: str) -> list[str]:
        words = self.verbalizer[label]
        return [words] if isinstance(words, str) else list(words)

    def fill(self, aspect: str, mask: str) -> str:
        return self.pattern.format(aspect=aspect, mask=mask)

    def before_mask(self, aspect: str) -> str:
        """For a model that predicts the next word. A trailing space would change its prediction."""
        return self.pattern.partition("{mask}")[0].format(aspect=aspect).rstrip()


class _Table(UserDict[str, Prompt]):
    """Hands out copies, so that changing a prompt's label words leaves the paper's prompt as it was."""

    def __getitem__(self, name: str) -> Prompt:
        return deepcopy(self.data[name])

    def __setitem__(self, name: str, prompt: Prompt) -> None:
        if name in self.data:
            warnings.warn(f"The prompt {name!r} stays replaced until Python restarts.", stacklevel=2)
        self.data[name] = prompt


# Seoh et al., section 3.1. The paper prints "ok" for all three; its runs used "indifferent" here.
SENTIMENT_PROMPTS = _Table(
    i_felt=Prompt("I felt the {aspect} was {mask}."),
    made_me_feel=Prompt("The {aspect} made me feel {mask}.", {**GOOD_BAD_OK, "neutral": "indifferent"}),
    **{"is": Prompt("The {aspect} is {mask}.")},
)

# Seoh et al., Table 6: the same questions with the aspect taken out.
THINGS_PROMPTS = _Table(
    i_felt=Prompt("I felt the things were {mask}."),
    made_me_feel=Prompt("The things made me feel {mask}.", SENTIMENT_PROMPTS["made_me_feel"].verbalizer),
    **{"is": Prompt("The things are {mask}.")},
)

# Korat et al., appendix A.3. Each follows the sentence in the same segment.
PATE_PROMPTS = _Table(
    P0=Prompt(
        ". So, does the review in the previous sentence focus on {aspect} ? {mask}", YES_NO, own_segment=False
    ),
    P1=Prompt(". Is {aspect} an aspect? {mask}", YES_NO, own_segment=False),
    P2=Prompt(". So, is the review about {aspect} ? {mask}", YES_NO, own_segment=False),
    P3=Prompt("{aspect} {mask}", YES_NO, own_segment=False),
)
