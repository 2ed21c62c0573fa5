name: leak-sweep
description: Look for withheld names and secrets in what you are about to publish, or hold a site to its claims.
branding:
  icon: shield
  color: red

inputs:
  command:
    description: leak-sweep, leak-sweep verify, site-honesty or site-honesty prove.
    default: leak-sweep
  paths:
    description: The files and folders to check, one a line. By default the tree of HEAD.
  rules:
    description: The text of the registry. Pass a secret.
  rules-file:
    description: Registries or files of allow entries that an earlier step wrote outside the checkout, one a line. They add to rules.
  engines:
    description: Installed engines that also look for secrets, such as gitleaks.
  history:
    description: Whether to scan the new commits of a push or pull request. With auto, they are scanned unless paths is set.
    default: auto
  certificate:
    description: The certificate to write, or to verify.
  config:
    description: The config file, by default leak-sweep.yaml. On a pull request it is read from the base branch.
  args:
    description: Further arguments, one a line, such as --exclude=*.mp4.
  working-directory:
    description: The folder to run in.
    default: .

outputs:
  verdict:
    description: clean, findings or unavailable.
    value: ${{ steps.check.outputs.verdict }}
  findings:
    description: The number of findings.
    value: ${{ steps.check.outputs.findings }}
  gaps:
    description: The number of gaps.
    value: ${{ steps.check.outputs.gaps }}
  sarif:
    description: The path of a SARIF report. Empty unless the repository is private.
    value: ${{ steps.check.outputs.sarif }}
  html:
    description: The path of an HTML report. Empty unless the repository is private.
    value: ${{ steps.check.outputs.html }}

runs:
  using: composite
  steps:
    # A step of its own, so that the build is not given the rules input. It runs once in a job.
    - name: Build leak-sweep
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        if [ ! -f dist/THIRD-PARTY-NOTICES.txt ]; then
          npm ci --include=dev --include=optional --ignore-scripts --no-audit --no-fund --loglevel=error
          node scripts/build.js
        fi
    - name: Check
      id: check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_RULES: ${{ inputs.rules }}
        INPUT_RULES_FILE: ${{ inputs.rules-file }}
        INPUT_ENGINES: ${{ inputs.engines }}
        INPUT_HISTORY: ${{ inputs.history }}
        INPUT_CERTIFICATE: ${{ inputs.certificate }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_ARGS: ${{ inputs.args }}
      run: node "$GITHUB_ACTION_PATH/dist/action.js"
