"""A run's settings: a notebook's parameters, checked, with the gaps filled in from params/scales.yaml."""

import os
import re
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self

from filelock import BaseFileLock, FileLock
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeInt,
    PositiveInt,
    field_validator,
    model_validator,
)
from ruamel.yaml import YAML

from absa_utils.corpora import DUMPS, dump_files
from absa_utils.data import ATSC_SEEDS, PATE_CORPORA, PATE_SEEDS, SAMPLE
from absa_utils.experiments import identity, kept, own_methods, own_prompts
from absa_utils.prompts import GOOD_BAD_OK, YES_NO, Prompt
from absa_utils.support.checkpoints import fingerprint
from absa_utils.support.downloads import DataUnavailable
from absa_utils.support.paths import ROOT, own_runs_folder, runs_folder, work_folder
from absa_utils.support.precision import precision
from absa_utils.support.storage import sha256

RECIPE = 1  # raise this when a change to the code changes results, so that no old record is reused
Rate = Annotated[float, Field(gt=0, strict=False)]  # not strict, because papermill reads 2e-5 as text
SMALL_CORPORA = ("subjqa_electronics", "subjqa_restaurants", "sample_laptops", "sample_restaurants")
CORPORA = (*DUMPS, *(f"pate_{domain}" for domain in PATE_CORPORA), *SMALL_CORPORA)
AXES = {"scale", "method", "domain", "n", "seed", "split", "train_file", "test_file", "pretraining", "prompt"}
# Settings that change nothing at these values, and are then left out of the id.
NEUTRAL = {"follow": "paper", "warmup": 0, "clip": 0}
# The settings that a method of your own can have. The others configure the papers' models.
OWN_METHOD_SETTINGS = AXES | {"test_domain", "options", "save_to", "model", "follow"}


@cache
def scale_defaults(scale: str) -> dict[str, Any]:
    scales = YAML(typ="safe", pure=True).load(ROOT / "params" / "scales.yaml")
    paper, changes = scales["paper"], scales[scale]
    return {**paper, **changes, "models": paper["models"] | changes["models"]}


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)
    kind: ClassVar[str]  # the notebook that runs it
    name_fields: ClassVar[tuple[str, ...]]  # what the run's id spells out

    scale: Literal["smoke", "cpu", "paper"] = "cpu"
    model: str = ""
    seed: NonNegativeInt = 0

    @classmethod
    def from_parameters(cls, parameters: dict[str, Any]) -> Self:
        """In a notebook or a grid, None leaves a value to the scale."""
        return cls(**{name: value for name, value in parameters.items() if value is not None})

    @property
    def defaults(self) -> dict[str, Any]:
        return scale_defaults(self.scale)

    def fill(self, **values: Any) -> None:
        for name, value in values.items():
            if getattr(self, name) in (None, ""):
                setattr(self, name, value)

    def inputs(self) -> list[Any]:
        """What the settings only name: a changed model or file makes a different run."""
        return [fingerprint(self.model)]

    def hashes(self) -> dict[str, str]:
        """The labels files, the prompt and the method's source, for a run that has them."""
        return {}

    @cached_property
    def run_id(self) -> str:
        """The full id, unless version 0.1 stored this very run, in this precision, under a shorter hash."""
        earlier = self.earlier_id
        folders = [runs_folder(self.scale), ROOT / "outputs" / "runs"]
        if not self.is_own and identity.stored_precision(earlier, folders) == precision():
            return earlier
        return self.full_id

    @property
    def full_id(self) -> str:
        """Covers all that decides the run's answers. The benchmarks' files are pinned by their hashes."""
        inputs = [*self.inputs(), self.hashes(), precision()]
        if self.needs:
            inputs.append(self.needs.full_id)
        if self.scale == "smoke":
            inputs += [sha256(path) for path in sorted(SAMPLE.glob("*.xml"))]
        return self._id(inputs)

    @property
    def earlier_id(self) -> str:
        return self._id(self.inputs())

    def _id(self, inputs: list[Any]) -> str:
        given = self.model_dump(exclude_none=True, exclude={"save_to"})
        telling = {name: value for name, value in given.items() if value != NEUTRAL.get(name)}
        words = [self.kind, *(Path(str(getattr(self, name))).name for name in self.name_fields)]
        return re.sub(r"[^\w-]+", "_", "-".join([*words, identity.digest([RECIPE, telling, inputs])]))

    @property
    def is_own(self) -> bool:
        """Whether the data, the prompt or the method is the user's. Git never sees such a run's record."""
        return False

    @property
    def record(self) -> Path:
        if self.is_own and self.scale != "smoke":
            return own_runs_folder() / f"{self.run_id}.json"
        return runs_folder(self.scale) / f"{self.run_id}.json"

    @property
    def done(self) -> bool:
        return self.record.exists()

    def lock(self) -> BaseFileLock:
        """Held while the run is under way. The system lets go of it if its process is killed."""
        return FileLock(work_folder() / "locks" / self.run_id)

    @property
    def needs(self) -> "Pretraining | None":
        """The pre-training run whose weights this run starts from."""
        return None


class Pretraining(Settings):
    kind, name_fields = "pretraining", ("model", "corpus")

    corpus: str = "pate_laptops"  # one of CORPORA, or a file of reviews
    objective: Literal["random", "content_words", "causal"] = "random"
    steps: PositiveInt | None = None
    epochs: PositiveInt | None = None
    learning_rate: Rate | None = None
    batch_size: PositiveInt | None = None
    max_length: PositiveInt | None = None
    max_reviews: PositiveInt | None = None
    follow: Literal["paper", "code"] = "paper"

    @model_validator(mode="after")
    def resolve(self) -> Self:
        if self.corpus not in CORPORA and not Path(self.corpus).is_file():
            raise ValueError(f"The corpus {self.corpus!r} is not a file, nor one of {', '.join(CORPORA)}.")
        if self.steps and self.epochs:
            raise ValueError("Give steps or epochs, not both.")
        if self.follow == "code":
            if self.objective != "random":
                raise ValueError("`follow: code` means PATE's code, whose objective is `random`.")
            self.fill(learning_rate=self.defaults["released_code"]["pretraining_learning_rate"])
        presets = self.defaults["pretraining"]
        preset = presets.get(self.corpus, presets["other"])
        if self.steps or self.epochs:
            preset = preset | {"steps": None, "epochs": None}
        elif "steps" in preset:
            self.steps = self.defaults["short"].get("pretraining")
        method = {"random": "pate", "content_words": "bert_lm", "causal": "gpt2_lm"}[self.objective]
        self.fill(model=self.defaults["models"][method], **preset)
        return self

    def inputs(self) -> list[Any]:
        inputs = super().inputs()
        if self.is_own:
            inputs.append(sha256(Path(self.corpus)))
        if self.corpus in DUMPS:  # too large to hash for every job, and a dry run needs no dump
            with suppress(DataUnavailable):
                inputs += [path.stat().st_size for path in dump_files(self.corpus)]
        return inputs

    @property
    def is_own(self) -> bool:
        return self.corpus not in CORPORA

    @property
    def variant(self) -> str:
        return "released_code" if self.follow == "code" else "default"

    @property
    def spacy_model(self) -> str:
        return "en_core_web_sm" if self.objective == "content_words" else ""

    @property
    def weights(self) -> Path:
        return work_folder() / "models" / self.run_id

    @property
    def checkpoint(self) -> Path:
        return self.weights.with_suffix(".checkpoint")

    @property
    def done(self) -> bool:
        return self.record.exists() and self.weights.exists()  # a fresh clone has the record only


class FewShot(Settings):
    """What sentiment and extraction runs share."""

    name_fields: ClassVar[tuple[str, ...]] = ("method", "domain", "n", "seed")
    domains: ClassVar[tuple[str, ...]]
    methods: ClassVar[tuple[str, ...]]  # the paper's
    seeds: ClassVar[tuple[int, ...]]  # the paper's
    verbalizer: ClassVar[dict[str, str]]  # for a pattern that comes without label words
    axes: ClassVar[set[str]] = AXES  # settings that have their own column in results.csv

    method: str
    prompt: str
    domain: str = "laptops"
    n: NonNegativeInt | Literal["full"] = 16
    split: Literal["test", "dev"] = "test"
    train_file: str | None = None
    test_file: str | None = None
    pretraining: str = ""  # `original`, `domain`, one of CORPORA, or a file of reviews
    pretraining_steps: PositiveInt | None = None
    pretraining_learning_rate: Rate | None = None
    learning_rate: Rate | None = None
    batch_size: PositiveInt | None = None
    pattern: str | None = None
    label_words: dict[str, str | list[str]] | None = None
    options: dict[str, Any] | None = None  # the keyword arguments of a method of your own
    save_to: str | None = None

    @field_validator("label_words", "options", mode="before")
    @classmethod
    def read_mapping(cls, value: Any) -> Any:
        return own_prompts.as_mapping(value)

    @model_validator(mode="after")
    def check_data(self) -> Self:
        if self.train_file or self.test_file:
            self.check_files()
        elif self.domain not in self.domains and (self.domain, self.n) != ("none", 0):
            raise ValueError(f"Unknown domain {self.domain!r}: choose from {', '.join(self.domains)}.")
        return self

    def check_files(self) -> None:
        if not self.test_file or not (self.train_file or self.n == 0):
            raise ValueError("Give both train_file and test_file (test_file alone will do if n is 0).")
        if self.split == "dev" and not self.train_file:
            raise ValueError("Development data is cut from train_file, so `split: dev` needs one.")
        for file in (self.train_file, self.test_file):
            if file and not Path(file).is_file():
                raise ValueError(f"The labels file {file} does not exist.")
        if self.domain in self.domains:  # so that it is never averaged with a benchmark
            self.domain = identity.file_name(self.test_file)

    @model_validator(mode="after")
    def check_method(self) -> Self:
        if self.method in self.methods:
            if self.options:
                raise ValueError(f"`options` are for a method of your own, and {self.method} takes none.")
            return self
        if not self.own_method:
            known = ", ".join(self.methods)
            raise ValueError(
                f"Unknown method {self.method!r}: choose from {known}, analyzer or module:Class."
            )
        if self.method != "analyzer":
            own_methods.source_files(self.method)  # which refuses a module or a class that is not there
        self.drop_prompt()
        self.fill(model="none", pretraining="original")
        fixed = {"model": "none", "pretraining": "original", "follow": "paper"}
        for name, value in self.model_dump(exclude_none=True).items():
            if name not in OWN_METHOD_SETTINGS or value != fixed.get(name, value):
                raise ValueError(f"{self.method} does not use `{name}`. Give it its settings in `options`.")
        return self

    def drop_prompt(self) -> None:
        """For a method without a prompt, all the prompts of a grid come to one run."""
        self.prompt, self.pattern, self.label_words = "none", None, None

    def resolve_prompt(self, names: str) -> None:
        if self.pattern is not None:
            own_prompts.check_pattern(self.pattern, next_word=self.method == "gpt2_lm")
            self.prompt = "own"
        elif self.prompt in ("none", "own"):
            raise ValueError(f"{self.method} needs a prompt ({names}) or a pattern.")
        if self.label_words is not None:
            self.label_words = own_prompts.in_order(self.label_words, list(self.verbalizer))

    def sample_size(self, available: int) -> int:
        if self.n == "full":
            return available
        if self.scale == "smoke":
            return min(self.n, available)
        return self.n

    @property
    def own_method(self) -> bool:
        return own_methods.is_own(self.method)

    @property
    def prompts(self) -> list[Prompt]:
        """The prompt that the run asks, and after it any twin about "things". Empty if it has none."""
        if self.pattern is not None:
            own_segment = self.kind == "sentiment"
            return [Prompt(self.pattern, self.label_words or dict(self.verbalizer), own_segment)]
        named = identity.named_prompts(self.prompt)
        if self.label_words is not None:
            return [Prompt(named[0].pattern, self.label_words, named[0].own_segment)]
        return named

    @property
    def prompt_name(self) -> str:
        """The paper's name for the prompt, or `own` for any other."""
        if self.prompts and identity.prompts_digest(self.prompts) != identity.PAPER_PROMPTS.get(self.prompt):
            return "own"
        return self.prompt

    @property
    def needs(self) -> Pretraining | None:
        if self.pretraining in ("original", "mnli"):
            return None
        return Pretraining.from_parameters(self.pretraining_parameters())

    def pretraining_parameters(self) -> dict[str, Any]:
        return {
            "scale": self.scale,
            "model": self.model,
            "corpus": self.pretraining,
            "objective": {"pate": "random", "gpt2_lm": "causal"}.get(self.method, "content_words"),
            "steps": self.pretraining_steps,
            "learning_rate": self.pretraining_learning_rate,
        }

    def hashes(self) -> dict[str, str]:
        files = {"train_file": self.train_file, "test_file": self.test_file}
        for name, value in (self.options or {}).items():
            if isinstance(value, str) and os.path.isfile(value):  # noqa: PTH113 (any text may be asked)
                files[f"options.{name}"] = value
        found = {name: sha256(Path(file)) for name, file in files.items() if file}
        if self.prompts:
            found["prompt"] = identity.prompts_digest(self.prompts)
        if self.own_method:
            found["method"] = own_methods.source_hash(self.method)
        return found

    @property
    def earlier_id(self) -> str:
        return self._id([*self.inputs(), self.needs.earlier_id if self.needs else None])

    @property
    def is_own(self) -> bool:
        own_corpus = self.needs is not None and self.needs.is_own
        return bool(self.test_file) or own_corpus or self.own_method or self.prompt_name == "own"

    @property
    def done(self) -> bool:
        """A run that is asked for its model is not done until that is in its folder."""
        if self.save_to and kept.run_in(self.save_to) != self.run_id:
            return False
        return self.record.exists()

    @property
    def substitute(self) -> bool:
        return not self.own_method and self.model != scale_defaults("paper")["models"][self.method]

    @property
    def variant(self) -> str:
        """`default`, or how this run departs from its scale's settings."""
        return " ".join(self.departures()) or "default"

    def departures(self) -> list[str]:
        shared = self.model_dump(include=self.axes - {"prompt"}, exclude_none=True)
        usual = type(self)(**shared).model_dump()
        given = self.model_dump(exclude_none=True, exclude={"prompt", "follow", "save_to"})
        return [f"{name}={value}" for name, value in given.items() if value != usual[name]]


class Sentiment(FewShot):
    kind, domains, seeds, axes = "sentiment", ("laptops", "restaurants"), ATSC_SEEDS, AXES | {"test_domain"}
    methods = ("bert_lm", "gpt2_lm", "bert_nli", "bert_cls", "bert_nsp")
    verbalizer = GOOD_BAD_OK

    method: str = "bert_lm"
    prompt: Literal["i_felt", "made_me_feel", "is", "own", "none"] = "is"
    seed: NonNegativeInt = ATSC_SEEDS[0]
    test_domain: Literal["laptops", "restaurants"] | None = None
    epochs: PositiveInt | None = None

    @model_validator(mode="after")
    def resolve(self) -> Self:
        if not self.own_method:
            self.resolve_model()
        if self.n == 0:  # nothing is trained, so every seed and training domain gives the same run
            self.seed = ATSC_SEEDS[0]
            if not self.test_file:
                self.domain = "none"
        return self

    def resolve_model(self) -> None:
        if self.method in ("bert_cls", "bert_nsp"):
            if self.n == 0:
                raise ValueError(f"{self.method} has a random head, so it has no zero-shot score.")
            self.drop_prompt()
        else:
            self.resolve_prompt("i_felt, made_me_feel or is")
        nli = self.method == "bert_nli"
        if self.pretraining not in ("", "original") and nli != (self.pretraining == "mnli"):
            raise ValueError("NLI models, and only they, start from `mnli`, with no further pre-training.")
        if nli:
            self.pretraining = "mnli"
        self.fill(pretraining="original", model=self.defaults["models"][self.method])
        self.fill(**self.defaults["sentiment"])

        if self.pretraining == "domain":  # the weights are adapted to the domain they are tested on
            if self.test_file:
                raise ValueError("With your own labels, set pretraining to a file of reviews.")
            if self.domain == "none" and not self.test_domain:
                raise ValueError("Set test_domain, to say which domain the weights are adapted to.")
            self.fill(test_domain=self.domain)
            self.pretraining = self.defaults["review_corpora"][self.test_domain]


class Extraction(FewShot):
    kind, domains, seeds = "extraction", tuple(PATE_CORPORA), PATE_SEEDS
    methods = ("pate", "baseline")
    verbalizer = YES_NO

    method: str = "pate"
    prompt: Literal["P0", "P1", "P2", "P3", "own", "none"] = "P0"
    n: PositiveInt | Literal["full"] = 16
    seed: NonNegativeInt = PATE_SEEDS[0]
    steps: PositiveInt | None = None
    tagger_steps: PositiveInt | None = None
    tagger_learning_rate: Rate | None = None
    spacy_model: str | None = None
    warmup: Annotated[float, Field(ge=0, lt=1)] | None = None
    clip: Annotated[float, Field(ge=0)] | None = None
    follow: Literal["paper", "code"] = "paper"

    @model_validator(mode="after")
    def resolve(self) -> Self:
        if self.own_method:
            return self
        self.shorten(self.method)
        if self.method == "baseline":
            if self.pretraining not in ("", "original") or self.tagger_steps or self.tagger_learning_rate:
                raise ValueError("The baseline has no continued pre-training and no candidate tagger.")
            self.drop_prompt()
            self.pretraining = "original"
        else:
            self.resolve_prompt("P0, P1, P2 or P3")
            self.shorten("tagger", "tagger_")
            self.fill(spacy_model=self.defaults["spacy_model"])
            if self.pretraining in ("", "domain"):
                self.pretraining = self.train_file or f"pate_{self.domain}"
        presets = self.defaults[self.method]
        self.fill(model=self.defaults["models"][self.method], **presets.get(self.domain, presets["laptops"]))
        return self

    def shorten(self, stage: str, prefix: str = "") -> None:
        """Take the scale's short schedule for a stage. One with steps of its own keeps the paper's rate."""
        short = self.defaults["short"].get(stage)
        if not short or getattr(self, f"{prefix}steps"):
            return
        few = self.n != "full" and self.n <= 16
        steps = short["steps"] if few else short["steps_above_16"]
        steps = short.get(f"steps_on_{self.domain}", steps)
        self.fill(**{f"{prefix}steps": steps, f"{prefix}learning_rate": short.get("learning_rate")})
        self.fill(**self.defaults["short"].get("safeguards", {}))

    def pretraining_parameters(self) -> dict[str, Any]:
        parameters = super().pretraining_parameters()
        if self.follow == "code":  # which pre-trains anew for each seed
            parameters |= {"follow": "code", "seed": self.seed}
        return parameters

    def departures(self) -> list[str]:
        if self.follow == "code":
            return ["released_code", *super().departures()]
        return super().departures()


class Tuning(Extraction):
    """One trial of the multi-split search: one set of settings, scored on `k` halvings of `n` sentences."""

    kind, name_fields = "tuning", ("method", "domain")

    method: Literal["pate", "baseline"] = "pate"
    n: Annotated[int, Field(ge=2)] = 32
    k: PositiveInt = 5
    seed: NonNegativeInt = 42
    split: Literal["dev"] = Field("dev", exclude=True)
    save_to: None = None

    @property
    def variant(self) -> str:
        searched = {"steps", "learning_rate", "batch_size", "tagger_steps", "tagger_learning_rate"}
        searched |= {"warmup", "clip", "pattern", "label_words"}
        trial = self.model_dump(include=searched, exclude_none=True)
        first = self.needs
        if first:
            trial |= {"pretraining_steps": first.steps, "pretraining_learning_rate": first.learning_rate}
        if self.follow == "code":
            trial["follow"] = "code"
        return "tuning " + " ".join(f"{name}={value}" for name, value in trial.items())


KINDS: dict[str, type[Settings]] = {each.kind: each for each in (Sentiment, Extraction, Pretraining, Tuning)}
