"""A run's settings and id, the notebooks' parameters, and the grids."""

import json
from collections import Counter

import pytest

from absa_utils.experiments.grids import load_grid
from absa_utils.experiments.settings import KINDS, Extraction, Pretraining, Sentiment, Tuning
from absa_utils.experiments.sweep import plan
from absa_utils.results import load_published, load_records
from absa_utils.support.parameters import check_parameters
from absa_utils.support.paths import ROOT

FOLLOW = ("paper", "code")
DOMAINS, PROMPTS, SEEDS, SIZES, PATE_SEEDS = 2, 3, 5, 5, 3
HEAD, PROMPTED = SIZES * SEEDS, SIZES * SEEDS * PROMPTS  # trained runs of one method on one domain
# Runs, and pre-training runs. A zero-shot run on weights that are not adapted scores both domains.
PAPER_JOBS = {
    "pate_table1": (4 * 7 * PATE_SEEDS, 1),  # patterns, sizes
    "pate_table2": (3 * 2 * 3 * PATE_SEEDS, 2),  # trained methods, domains, sizes
    **{f"pate_table{number}": (2 * 9 * PATE_SEEDS, 1) for number in (3, 4, 5)},  # methods, sizes
    "pate_table6": (3 * (4 * 2 * 2 + 2 * 2 * 2 * 2 * 2 * 3), 3 * 2 * 3),  # domains, both search spaces
    "atsc_table1": (DOMAINS * (2 * HEAD + 3 * PROMPTED) + (2 * DOMAINS + 1) * PROMPTS, 2 * DOMAINS),
    "atsc_table2": (DOMAINS * 2 * SEEDS * (DOMAINS * (1 + PROMPTS) + PROMPTS), DOMAINS),
    "atsc_table3": (2 * SEEDS * (1 + 2 * PROMPTS), 1),
    "atsc_table5": (DOMAINS * SEEDS * (1 + PROMPTS), DOMAINS),
    "atsc_table6": (DOMAINS * SEEDS, 0),
    "atsc_table7": (HEAD + 2 * PROMPTED + 2 * PROMPTS, 1),
    "atsc_table8": (2 * DOMAINS * (HEAD + PROMPTED) + (DOMAINS + 1) * PROMPTS, DOMAINS),
    "atsc_table9": (4, 2),
    "atsc_table10": (DOMAINS * SEEDS * (1 + 3 * PROMPTS), 2 * DOMAINS),
}


@pytest.fixture(autouse=True)
def outputs(tmp_path, monkeypatch):
    monkeypatch.setenv("ABSA_OUTPUTS", str(tmp_path / "outputs"))


def parameters_cell(kind):
    notebook = json.loads((ROOT / "notebooks" / "experiments" / f"{kind}.ipynb").read_text("utf-8"))
    return next(
        "".join(c["source"]) for c in notebook["cells"] if "parameters" in c["metadata"].get("tags", [])
    )


def inject(kind, assignments=""):
    """What the notebook's second cell does with the cell that papermill adds."""
    namespace = {"In": [parameters_cell(kind), f"# Parameters\n{assignments}"]}
    exec("\n".join(namespace["In"]), namespace)
    return KINDS[kind].from_parameters(check_parameters(namespace))


@pytest.mark.parametrize("name", PAPER_JOBS)
def test_a_paper_grid_plans_the_jobs_of_its_table(name):
    jobs = plan(load_grid(ROOT / "params" / f"{name}.yaml", "paper"))
    pretraining = sum(job["notebook"] == "pretraining" for job in jobs.values())
    assert (len(jobs) - pretraining, pretraining) == PAPER_JOBS[name]
    assert all(needed in jobs for job in jobs.values() for needed in job["needs"])
    page = (ROOT / "docs" / "experiments.md").read_text("utf-8")
    assert f"`params/{name}.yaml` | {len(jobs)} |" in page


def test_every_grid_has_a_count_above():
    assert {path.stem for path in (ROOT / "params").glob("*.yaml")} == {*PAPER_JOBS, "scales"}


@pytest.mark.parametrize("scale", ["smoke", "cpu"])
def test_a_job_reaches_its_notebook_as_the_same_run(scale):
    grids = [path for path in (ROOT / "params").rglob("*.yaml") if path.stem not in ("scales", "config")]
    jobs = plan([run for grid in grids for run in load_grid(grid, scale)[::5]])
    assert {job["notebook"] for job in jobs.values()} == set(KINDS)
    for run_id, job in jobs.items():
        assignments = "\n".join(f"{name} = {value!r}" for name, value in job["parameters"].items())
        assert inject(job["notebook"], assignments).run_id == run_id


@pytest.mark.parametrize(
    "grid", sorted((ROOT / "params" / "committed").iterdir()), ids=lambda grid: grid.stem
)
def test_a_committed_grid_has_its_records_in_one_precision_or_the_other(grid, monkeypatch):
    found = []
    for precision in ("float32", "bfloat16"):
        monkeypatch.setenv("ABSA_PRECISION", precision)
        runs = load_grid(grid, "paper" if grid.stem.startswith("paper") else "cpu")
        found.append([(ROOT / "outputs" / "runs" / run.record.name).exists() for run in runs])
    assert all(first or second for first, second in zip(*found, strict=True))


def test_the_queue_pretrains_once_for_each_seed():
    grids = sorted((ROOT / "params" / "queue" / "paper").iterdir())
    jobs = [
        job["parameters"]
        for job in plan([run for each in grids for run in load_grid(each, "paper")]).values()
    ]
    cells = Counter(job.get("corpus") or (job["method"], job["n"]) for job in jobs)
    assert list(cells.items())[:4] == [
        (("baseline", 16), 5),
        ("pate_laptops", 5),
        (("pate", 16), 6),
        (("pate", 8), 5),
    ]
    assert [job["seed"] for job in jobs if "corpus" in job] == [12, 27, 42, 20, 33]


def test_following_the_code_changes_pretraining_and_names_the_variant():
    paper, code = (Extraction(scale="paper", domain="restaurants", seed=33, follow=each) for each in FOLLOW)
    assert [(run.needs.seed, run.needs.learning_rate) for run in (paper, code)] == [(0, 3e-5), (33, 2e-5)]
    assert [run.variant for run in (paper, code, code.needs)] == ["default", "released_code", "released_code"]


@pytest.mark.parametrize("kind", KINDS)
def test_a_notebook_has_the_defaults_of_its_settings(kind):
    assert inject(kind) == KINDS[kind]()


@pytest.mark.parametrize(
    ("kind", "assignment", "message"),
    [
        ("sentiment", "sed = 1", "Unknown parameter sed. Did you mean seed"),
        ("sentiment", "seed = '1'", "seed must be of type int"),
        ("sentiment", "seed = True", "seed must be of type int"),
        ("sentiment", "n = 'sixteen'", "valid integer"),
        ("sentiment", "n = 16.5", "valid integer"),
        ("sentiment", "learning_rate = 'fast'", "valid number"),
        ("sentiment", "scale = 'gpu'", "'smoke', 'cpu' or 'paper'"),
        ("sentiment", "domain = 'devices'", "choose from laptops, restaurants"),
        ("sentiment", "method = 'bert_cls'; n = 0", "no zero-shot"),
        ("sentiment", "method = 'bert_nli'; pretraining = 'domain'", "no further pre-training"),
        ("sentiment", "domain = 'none'; n = 0; pretraining = 'domain'", "Set test_domain"),
        ("sentiment", "train_file = 'absent.csv'", "both train_file and test_file"),
        ("sentiment", "n = 0; test_file = 'absent.csv'", "absent.csv does not exist"),
        ("sentiment", "model = './absent'", "model folder ./absent does not exist"),
        ("extraction", "pretraining = 'amazn'", "not a file, nor one of amazon"),
        ("extraction", "method = 'baseline'; tagger_steps = 5", "no candidate tagger"),
        ("extraction", "steps = 0", "greater than 0"),
        ("pretraining", "steps = 1; epochs = 1", "not both"),
    ],
)
def test_a_bad_parameter_is_refused(kind, assignment, message):
    with pytest.raises((ValueError, TypeError, FileNotFoundError), match=message):
        _ = inject(kind, assignment).run_id


def test_the_paper_scale_has_the_settings_of_table_6():
    for row in load_published("pate_table6").to_dict("records"):
        run = Extraction(scale="paper", method=row["method"], domain=row["domain"])
        ours = run.model_dump()
        if run.needs:
            ours |= {
                "pretraining_steps": run.needs.steps,
                "pretraining_learning_rate": run.needs.learning_rate,
            }
        printed = {name: value for name, value in row.items() if value == value}
        assert {name: ours[name] for name in printed} == printed


def test_the_higher_rates_go_with_the_short_schedule_only():
    short, own = Extraction(method="baseline"), Extraction(method="baseline", steps=600)
    assert (short.steps, short.learning_rate, own.learning_rate) == (50, 1e-4, 3e-5)
    short, own = Extraction(), Extraction(tagger_steps=500)
    assert (short.tagger_steps, short.tagger_learning_rate, own.tagger_learning_rate) == (50, 1e-4, 2e-5)
    assert (short.steps, short.learning_rate, Extraction(steps=700).learning_rate) == (100, 5e-5, 2e-5)


@pytest.mark.parametrize(("n", "steps", "prompt"), [(16, 50, 100), (17, 100, 300), ("full", 100, 300)])
def test_the_short_schedule_is_longer_on_more_sentences(n, steps, prompt):
    baseline, pate = Extraction(method="baseline", n=n), Extraction(n=n)
    assert (baseline.steps, pate.tagger_steps, pate.steps, pate.variant) == (steps, steps, prompt, "default")
    assert Extraction(n=n, scale="smoke").tagger_steps == 3
    assert Extraction(n=n, scale="paper").tagger_steps == 500


@pytest.mark.parametrize("n", [8, 64])
def test_devices_get_more_steps(n):
    assert [Extraction(domain="devices", n=n, method=each).steps for each in ("baseline", "pate")] == [
        150,
        300,
    ]


def test_paper_scale_reads_as_many_yelp_reviews_as_the_paper():
    needs = [Sentiment(scale="paper", pretraining="domain", domain=each).needs for each in Sentiment.domains]
    assert [(each.corpus, each.max_reviews) for each in needs] == [("amazon", None), ("yelp", 2_152_007)]


def test_any_changed_setting_gives_a_new_id():
    changes = [{}, {"seed": 1}, {"n": 8}, {"steps": 7}, {"learning_rate": 1e-4}, {"scale": "paper"}]
    changes += [{"prompt": "P1"}, {"pretraining_steps": 7}, {"split": "dev"}, {"model": "some/model"}]
    assert len({Extraction(**change).run_id for change in changes}) == len(changes)
    assert Extraction(batch_size=Extraction().batch_size).run_id == Extraction().run_id
    assert Extraction(batch_size=7).variant == "batch_size=7"
    assert Extraction(seed=1).variant == "default"


def test_a_changed_file_gives_a_new_id(tmp_path, monkeypatch):
    file = tmp_path / "mine.json"
    monkeypatch.setenv("ABSA_AMAZON", str(file))
    ids = set()
    for content in ("one", "three"):
        file.write_text(content)
        ids.add(Sentiment(n=0, test_file=str(file)).run_id)
        ids.add(Sentiment(model=str(tmp_path)).run_id)
        ids.add(Sentiment(pretraining=str(file)).run_id)
        ids.add(Sentiment(pretraining="amazon").run_id)
    assert len(ids) == 8


def test_a_stored_record_keeps_its_id_and_counts_in_its_own_precision_alone(monkeypatch):
    monkeypatch.delenv("ABSA_OUTPUTS")
    records = [record for record in load_records(ROOT / "outputs" / "runs") if record["kind"] in KINDS]
    assert len(records) > 300
    for record in records:
        ran_in = record["hardware"].get("precision", "float32")
        for precision in ("float32", "bfloat16"):
            monkeypatch.setenv("ABSA_PRECISION", precision)
            run = KINDS[record["kind"]].from_parameters(record["parameters"])
            assert (run.run_id == record["run_id"]) == (precision == ran_in), record["run_id"]


def test_runs_share_their_pretraining():
    assert Extraction(n=8, seed=6).needs == Tuning().needs == Pretraining()
    assert Sentiment(pretraining="domain").needs == Sentiment(method="bert_nsp", pretraining="domain").needs
    assert Sentiment(pretraining="domain", test_domain="restaurants").pretraining == "subjqa_restaurants"
    assert Sentiment(method="bert_nli").substitute
    assert not Sentiment(method="bert_nli", scale="paper").substitute


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("notebook: [", "not valid YAML"),
        ("notebook: sentimental", "needs `notebook:`"),
        ("notebook: sentiment\nrun: []", "and only notebook, all, runs"),
        ("notebook: sentiment\nall: [1]", "must map settings to values"),
        ("notebook: sentiment\nall: {scale: paper}", "The sweep sets `scale`"),
        ("notebook: sentiment\nall: {sed: 1}", "sed.*Extra inputs"),
        ("notebook: sentiment\ncpu: {n: 8}", r"`cpu` narrows `n` to 8, but the grid has only \[\]"),
        ("notebook: sentiment\nall: {n: [16, 64]}\ncpu: {n: [8, 16]}", r"`n` to \[8, 16\].*only \[16, 64\]"),
        ("notebook: sentiment\nall: {n: []}", "no run at the scale cpu"),
        ("notebook: sentiment\nall: {n: 16, n: 64}", 'duplicate key "n"'),
        ("notebook: sentiment\nall: {n: 16}\nall: {n: 64}", 'duplicate key "all"'),
        ("notebook: sentiment".encode("utf-16"), "in UTF-8"),
        ("notebook: sentiment".encode("utf-16-le"), "in UTF-8"),
        pytest.param(
            "notebook: sentiment\nall: " + "[" * 10_000 + "]" * 10_000, "10 levels", id="deep lists"
        ),
        pytest.param("all: " + "{n: " * 10_000 + "}" * 10_000, "10 levels", id="deep maps"),
    ],
)
def test_a_bad_grid_is_refused_by_name(text, message, tmp_path):
    (tmp_path / "grid.yaml").write_bytes(text if isinstance(text, bytes) else text.encode())
    with pytest.raises(ValueError, match=f"(?s)grid.yaml.*{message}"):
        load_grid(tmp_path / "grid.yaml", "cpu")


def test_a_grid_from_notepad_is_read(tmp_path):
    (tmp_path / "grid.yaml").write_text("notebook: sentiment\r\nall: {learning_rate: 3e-5}", "utf-8-sig")
    assert [run.learning_rate for run in load_grid(tmp_path / "grid.yaml", "cpu")] == [3e-5]
