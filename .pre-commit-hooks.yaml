- id: docvitals
  name: docvitals
  description: Audit .planning directories, plan documents and Obsidian vaults
  entry: docvitals check --allow-empty
  language: rust
  # Deleting or renaming any file can break a document that did not change.
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
