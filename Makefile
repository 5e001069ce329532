PYTHON ?= python3
BIN := .venv/bin

.PHONY: verify test lint proofs tables certificates coq reference docs benchmark

verify: .venv/installed
	$(BIN)/rigorous verify

test: .venv/dev
	$(BIN)/python -m pytest -q --numprocesses auto

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

proofs: .venv/installed
	$(BIN)/python -m proofs

LIMITS := --kind limits --m 10:100:10,150,200,300,500,1000 --errors 0:5:1
PLANS := --kind plans --max-error 0.1%,0.2%,0.5%,1%,2%,5%,10%,20% --errors 0:5:1 --confidence 90%,95%,99%

# $(call table,NAME,OPTIONS)
table = for suffix in csv tex; do $(BIN)/rigorous table $(2) --output tables/$(1).$$suffix || exit 1; done

tables: .venv/installed
	$(call table,table-1,--sides 1)
	$(call table,table-2,--sides 2)
	$(call table,table-2-safe-from,--sides 2 --safe-from)
	$(call table,table-2-inclusive,--sides 2 --inclusive)
	$(call table,bounded-loss-1,--sides 1 --loss bounded)
	$(call table,bounded-loss-2,--sides 2 --loss bounded)
	$(call table,limits,$(LIMITS))
	$(call table,plans,$(PLANS))

CERTIFIED := build/table-1.json build/table-2.json build/limits.json build/plans.json

certificates: .venv/installed
	mkdir -p build
	$(BIN)/rigorous table --sides 1 --certificate build/table-1.json --output build/table-1.csv
	$(BIN)/rigorous table --sides 2 --certificate build/table-2.json --output build/table-2.csv
	$(BIN)/rigorous table $(LIMITS) --certificate build/limits.json --output build/limits.csv
	$(BIN)/rigorous table $(PLANS) --certificate build/plans.json --output build/plans.csv
	$(BIN)/python -I -S rigorous/checker.py $(CERTIFIED) > build/tables-checked.txt
	grep valid build/tables-checked.txt

coq: certificates
	$(BIN)/python -m rigorous.coq
	$(BIN)/rigorous check --coq $(CERTIFIED) --output build/tables-in-coq.txt
	head -n 1 build/tables-in-coq.txt
	$(BIN)/python -m rigorous.coq TwoSides AllLaws

reference: .venv/installed
	$(BIN)/python docs/make_python.py

docs: .venv/dev
	$(BIN)/mkdocs build --strict

benchmark: .venv/dev
	$(BIN)/python benchmarks/ratios.py
	$(BIN)/python benchmarks/bootstrap.py
	$(BIN)/python benchmarks/metrics.py
	$(BIN)/python benchmarks/commands.py

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/dev: .venv/installed
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@
