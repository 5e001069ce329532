site_name: rigorous
site_dir: build/site
use_directory_urls: false
strict: true
hooks: [docs/mkdocs_hooks.py] # so paths below start at the root of the repository
theme:
  name: readthedocs
  highlightjs: false # it would be fetched from another site
extra_css: [docs/site.css]

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Overview: README.md
  - Plan:
      - docs/planning.md
  - Report:
      - docs/reporting.md
      - docs/bound.md
      - docs/comparing.md
      - docs/metrics.md
      - docs/files.md
  - Referee:
      - docs/refereeing.md
      - docs/certificates.md
  - The paper:
      - docs/errata.md
      - tables/README.md
      - docs/fourier.md
  - Look up:
      - docs/reference.md
      - docs/python.md
      - docs/limits.md
      - docs/benchmark.md
      - docs/certificate-format.md
      - CHANGELOG.md
  - What it rests on:
      - docs/trust.md
      - proofs/coq/README.md
      - docs/architecture.md
      - CONTRIBUTING.md
