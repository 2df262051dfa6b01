- id: stepcheck
  name: stepcheck
  description: Prove or refute each step of the derivations in this repository
  entry: stepcheck verify --allow-empty
  args: ["."]
  language: python
  # A step may rest on a file of any kind, or on one that the commit deletes, which pre-commit does not list.
  always_run: true
  pass_filenames: false
