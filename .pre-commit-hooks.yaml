- id: stepcheck
  name: stepcheck
  description: Prove or refute each step of the derivations in this repository
  entry: stepcheck verify
  args: ["."]
  language: python
  files: (?i)(\.(md|markdown|myst|qmd|rmd|tex|ipynb|txt|py)|pyproject\.toml|baseline\.json)$
  # A step may rest on a file that did not change, and a commit may touch no derivation at all.
  pass_filenames: false
