"""Keep a run from before a change out of the mean of the runs after it. Its record stays as written."""

from collections import defaultdict
from pathlib import Path

from absa_utils.support.storage import sha256

# What makes two runs the same experiment, whatever the defaults were when they ran.
EXPERIMENT = ("scale", "method", "model", "domain", "n", "split", "pretraining", "train_file", "test_file")
NOT_RECIPE = ("seed", "prompt", "test_domain", "follow", "save_to")


def precision_of(record: dict) -> str:
    return record.get("hardware", {}).get("precision", "float32")  # the first records name none


def without_corrected_tests(records: list[dict]) -> list[dict]:
    """Leave out the runs that were scored on another version of a test file than the current one."""
    by_file = defaultdict(list)
    for record in records:
        if "test_file" in record.get("inputs", {}):
            given = record["parameters"]
            by_file[given["test_file"], given["domain"], given.get("split")].append(record)
    outdated = set()
    for (file, _, _), runs in by_file.items():
        versions = [run["inputs"]["test_file"] for run in sorted(runs, key=lambda run: run["finished"])]
        on_disk = sha256(Path(file)) if Path(file).is_file() else None
        current = on_disk if on_disk in versions else versions[-1]  # a correction may have been undone
        outdated |= {run["run_id"] for run in runs if run["inputs"]["test_file"] != current}
    return [record for record in records if record["run_id"] not in outdated]


def mark_earlier(records: list[dict]) -> list[dict]:
    """Where an experiment has runs from before and after a change, the older ones' `variant` names it."""
    runs = [record for record in records if record["kind"] in ("sentiment", "extraction")]
    runs.sort(key=lambda run: run["finished"])
    newest_recipe = {_experiment(run): _recipe(run) for run in runs}
    newest_start = {_same_start(run): run["starts_from"] for run in runs}

    variants = {}
    for run in runs:
        then = _recipe(run) | {"starts_from": run["starts_from"]}
        now = newest_recipe[_experiment(run)] | {"starts_from": newest_start[_same_start(run)]}
        words = [f"{name}={then.get(name)}" for name in then | now if then.get(name) != now.get(name)]
        if words:
            words.insert(0, "earlier defaults")
        elif run["variant"] == "default" and (_has_own_prompt(run) or "method" in run.get("inputs", {})):
            words = ["own"]  # so that a filter on `default` gives only the project's own prompts and methods
        if run["variant"] != "default":
            words.append(run["variant"])
        if words:
            variants[run["run_id"]] = " ".join(words)

    for record in records:
        # The analyzer of saved formats 1 and 2 had no adapter.
        if record["kind"] == "analyzer" and "adapter" not in record["parameters"]:
            variants[record["run_id"]] = f"noun_and_probe {record['variant']}".removesuffix(" default")
        elif record["kind"] == "analyzer" and "answers_recipe" not in record["details"]:
            variants[record["run_id"]] = f"version_0.1 {record['variant']}".removesuffix(" default")

    marked = []
    for record in records:
        if record["run_id"] in variants:
            record = record | {"variant": variants[record["run_id"]]}
        marked.append(record)
    return marked


def _has_own_prompt(run: dict) -> bool:
    return any(evaluation["prompt"] == "own" for evaluation in run["evaluations"])


def _experiment(run: dict) -> tuple:
    given = run["parameters"]
    own_prompt = given["prompt"] if _has_own_prompt(run) else None
    return (run["variant"], own_prompt, *(given[name] for name in EXPERIMENT))


def _same_start(run: dict) -> tuple:
    """The runs that should start from one checkpoint. PATE's released code pre-trains anew for each seed."""
    seed = run["seed"] if run["parameters"].get("follow") == "code" else None
    return (*_experiment(run), precision_of(run), seed)


def _recipe(run: dict) -> dict:
    """All that the runs of an experiment should have in common."""
    recipe = {name: value for name, value in run["parameters"].items() if name not in NOT_RECIPE}
    recipe["recipe"] = run.get("recipe", 1)
    recipe["model_revision"] = run["model_revision"]
    for name, digest in run.get("inputs", {}).items():
        if name != "prompt" or _has_own_prompt(run):
            recipe[f"{name}_hash"] = digest[:10]
    return recipe
