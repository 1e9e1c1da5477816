# Posts the findings of check.yml. This has a write token, so it checks out and runs nothing of the pull
# request: the artifact is only text, and the pull request is found by its commit, not named by the artifact.
name: comment

on:
  workflow_run:
    workflows: [check]
    types: [completed]

permissions:
  actions: read
  pull-requests: write

jobs:
  post:
    if: github.event.workflow_run.event == 'pull_request' && github.event.workflow_run.conclusion != 'cancelled'
    runs-on: ubuntu-latest
    timeout-minutes: 5
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
      RUN: ${{ github.event.workflow_run.id }}
      COMMIT: ${{ github.event.workflow_run.head_sha }}
    steps:
      - run: |
          gh run download "$RUN" --name comment --dir "$RUNNER_TEMP/findings"
          gh pr list --limit 1000 --json number,headRefOid --jq '.[] | select(.headRefOid == env.COMMIT) | .number' |
            while read -r number; do
              gh pr comment "$number" --body-file "$RUNNER_TEMP/findings/comment.md" --edit-last --create-if-none
            done
