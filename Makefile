# Every target sets up what it needs in .venv/. docs/development.md describes them all.
VENV := $(CURDIR)/.venv
PYTHON := "$(VENV)/bin/python"
CONDA := $(firstword $(foreach tool,micromamba mamba conda,$(shell command -v $(tool) >/dev/null && echo $(tool))))
export PATH := $(VENV)/bin:$(PATH)
export JUPYTER_PREFER_ENV_PATH := 1

SCALE ?= cpu
LOWEST ?= $(VENV)/lowest
# The numbered notebooks are generated from these.
NOTEBOOKS ?= $(wildcard notebooks/solutions/*.ipynb)
# Two workers of one thread each. All the cells of a notebook, or tests of a file, go to one worker.
PYTEST := OMP_NUM_THREADS=1 $(PYTHON) -m pytest -q -n 2 --dist loadfile
EXECUTE := $(PYTHON) -m nbconvert --to notebook --execute --inplace --KernelManager.transport_encryption=auto \
	--ExecutePreprocessor.record_timing=False --ExecutePreprocessor.store_widget_state=False

.PHONY: run lab test check smoke verify lowest refresh lessons grade prefetch site sweep compare queue gpu-check results
.SILENT: run .venv/.installed

run: .venv/.installed
	$(PYTHON) -m absa_utils.app.run_notebook $(if $(REVIEWS),--reviews "$(REVIEWS)") \
		$(if $(LABELS),--labels "$(LABELS)") $(if $(COLUMN),--column "$(COLUMN)") $(if $(ENCODING),--encoding "$(ENCODING)")

lab: .venv/.installed
	$(PYTHON) -m jupyterlab --ServerApp.root_dir=. --LabApp.default_url=/lab/tree/notebooks/00_start_here.ipynb \
		--MappingKernelManager.transport_encryption=auto $(ARGS)

test: check smoke

check: .venv/.test .venv/.sweep .venv/.site
	$(PYTHON) -m ruff check .
	$(PYTHON) -m ruff format --check .
	$(PYTHON) -m mypy
	"$(VENV)/bin/lint-imports" --no-cache
	$(PYTEST)

smoke: .venv/.test
	ABSA_SCALE=smoke ABSA_FUNCTIONS=helper ABSA_PROGRESS=0 $(PYTEST) --nbval-lax --nbval-current-env $(NOTEBOOKS)

verify: .venv/.test
	ABSA_PROGRESS=0 $(PYTEST) --nbval --nbval-current-env $(NOTEBOOKS)

# Snakemake comes without its Slurm plugin, which would raise numpy and pandas. spaCy's model is not on PyPI.
lowest: .venv/.lowest
	uv venv --quiet --allow-existing --python 3.11 "$(LOWEST)"
	uv pip install --quiet --python "$(LOWEST)" --resolution lowest-direct --upgrade --editable . \
		--requirements pyproject.toml --extra notebooks --extra test $$(grep -o 'snakemake>=[0-9.]*' pyproject.toml)
	cp -R "$$($(PYTHON) -c 'import site; print(site.getsitepackages()[0])')"/en_core_web_sm* "$(LOWEST)/lib/python3.11/site-packages"
	PATH="$(LOWEST)/bin:$$PATH" $(subst $(VENV),$(LOWEST),$(PYTEST)) $(ARGS)

refresh: .venv/.installed
	ABSA_PROGRESS=0 $(EXECUTE) $(NOTEBOOKS)
	$(PYTHON) -m nbconvert --to notebook --inplace --CoalesceStreamsPreprocessor.enabled=True $(NOTEBOOKS)
	$(MAKE) lessons

lessons: .venv/.installed
	$(PYTHON) -m absa_utils.checks.generate

grade: .venv/.installed
	$(if $(FOLDER),,$(error Name a folder of notebooks, such as: make grade FOLDER=handed_in))
	$(PYTHON) -m absa_utils.checks.grade "$(FOLDER)" $(ARGS)

prefetch: .venv/.installed
	$(PYTHON) -m absa_utils.app.cli prefetch

site: .venv/.site
	rm -rf outputs/site
	$(PYTHON) -m sphinx -M html . outputs/site --conf-dir docs/site --quiet --fail-on-warning
	@echo "Open outputs/site/html/index.html"

sweep: .venv/.sweep
	$(if $(GRID),,$(error Name a grid, such as: make sweep GRID=params/pate_table4.yaml SCALE=smoke))
	$(PYTHON) -m absa_utils.experiments.sweep $(GRID) --scale $(SCALE) \
		$(if $(DRY),--dry-run) $(if $(SLURM),--slurm) $(ARGS)

compare: .venv/.installed
	$(if $(GRID),,$(error Name a grid, such as: make compare GRID=my_grid.yaml SCALE=smoke))
	$(PYTHON) -m absa_utils.experiments.compare $(GRID) --scale $(SCALE) \
		$(if $(BASELINE),--baseline '$(BASELINE)') $(if $(OUT),--out "$(OUT)") $(ARGS)

# The runs that are still to do, most valuable first. ALL=1 adds the rest of PATE's tables, which needs a GPU.
queue:
	$(MAKE) sweep SCALE=paper GRID="params/queue/paper/*.yaml $(if $(ALL),params/pate_table[1-5].yaml)"; first=$$?; \
		$(MAKE) sweep SCALE=cpu GRID="params/queue/cpu/*.yaml" && exit $$first

gpu-check: .venv/.test .venv/.sweep
	$(PYTHON) -m pytest tests/gpu_check.py --verbose --capture=no --no-header --junit-xml=outputs/work/gpu_check.xml

results: .venv/.installed
	$(PYTHON) -m absa_utils.results
	$(MAKE) refresh NOTEBOOKS=notebooks/solutions/11_results.ipynb

PYTHONS := 3.11 3.12 3.13 3.14
SYSTEM = $(shell uname -s)
# .venv.unfinished stands from the start of a first set-up to its end. What it marks is built again.
USABLE = $(filter $(PYTHONS),$(shell test ! -e .venv.unfinished && $(PYTHON) -c 'import pip' 2>/dev/null && $(PYTHON) $(DESCRIBE)))
# The Python that we would install into, such as "3.12 arm64". conda brings its own.
FOUND = $(if $(USABLE),$(shell $(PYTHON) $(DESCRIBE)),$(if $(CONDA),3.11,$(shell python3 $(DESCRIBE))))
DESCRIBE := -c 'import platform as p; print(p.python_version().rsplit(".", 1)[0] + " " + p.machine())' 2>/dev/null
# `conda env create` would ask for the terms of the defaults channel, even though environment.yml leaves it out.
CREATE = $(if $(CONDA),$(CONDA) create --yes --quiet --prefix "$(VENV)" --override-channels --channel conda-forge pip \
	$$(sed -n 's/^  - \(.*=.*\)/\1/p' environment.yml),python3 -m venv "$(VENV)")
# Show what a command printed only if it fails.
quietly = said=$$($(1) 2>&1) || { printf '%s\n' "$$said" >&2; exit 1; }

# Without conda, spaCy fetches its own model.
.venv/.installed: environment.yml pyproject.toml
	$(if $(and $(filter Darwin,$(SYSTEM)),$(filter x86_64,$(shell uname -m) $(FOUND))),$(error PyTorch has no build for an Intel Mac or an Intel Python on a Mac: see docs/install.md))
	$(if $(filter $(PYTHONS),$(FOUND)),,$(error This needs Python 3.11 to 3.14, or conda, and found $(if $(FOUND),Python $(firstword $(FOUND)),neither): see docs/install.md))
	$(if $(USABLE),echo "Bringing .venv/ up to date.",echo "Setting up .venv/: this takes a few minutes.$(if $(filter Linux,$(SYSTEM)), PyTorch brings about 3 GB of CUDA libraries: docs/install.md has the way to its CPU build.)")
	$(if $(USABLE),,touch .venv.unfinished && rm -rf .venv && $(call quietly,$(CREATE)))
	$(call quietly,$(PYTHON) -m pip install --quiet $$(sed -n 's/^ *- \(.*==.*\)/\1/p' environment.yml) --editable ".[notebooks]")
	$(PYTHON) -c "import en_core_web_sm" 2>/dev/null || $(PYTHON) -m spacy download en_core_web_sm >/dev/null 2>&1 \
		|| echo "Could not download spaCy's en_core_web_sm. make run works without it; the lessons need it."
	rm -f .venv.unfinished
	touch $@

.venv/.test .venv/.sweep .venv/.site .venv/.lowest: .venv/.%: .venv/.installed
	$(PYTHON) -m pip install --quiet --editable ".[$*]"
	touch $@
