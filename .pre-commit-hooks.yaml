- id: leak-sweep
  name: leak-sweep (staged files)
  description: Look for withheld names in the files that the commit adds or changes.
  entry: leak-sweep hook pre-commit
  language: node
  stages: [pre-commit, pre-merge-commit]
  pass_filenames: false
  always_run: true
  minimum_pre_commit_version: 3.2.0

- id: leak-sweep-commit-msg
  name: leak-sweep (commit message)
  description: Look for withheld names in the commit message.
  entry: leak-sweep hook commit-msg
  language: node
  stages: [commit-msg]
  always_run: true
  minimum_pre_commit_version: 3.2.0

- id: leak-sweep-pre-push
  name: leak-sweep (push)
  description: Look for withheld names in every file, message and ref that the remote does not have yet.
  entry: leak-sweep hook pre-push
  language: node
  stages: [pre-push]
  pass_filenames: false
  always_run: true
  minimum_pre_commit_version: 3.2.0
