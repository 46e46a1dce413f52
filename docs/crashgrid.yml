# Runs the script of each new or edited issue, and keeps one comment with the result.
# Save this as .github/workflows/crashgrid.yml, and set LIBRARY and SOURCE.
name: crashgrid

on:
  issues:
    types: [opened, edited]

env:
  LIBRARY: mxnet
  SOURCE: git+https://example.org/crashgrid.git@COMMIT

permissions: {}

# An edit cancels the issue's earlier run. Do not re-run an old run by hand: it would judge the old text.
concurrency:
  group: crashgrid-${{ github.event.issue.number }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  # This job runs a stranger's script. Give it no permission and no secret.
  check:
    name: Run the issue's script
    if: github.event.issue.state == 'open'
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    outputs:
      comment: ${{ steps.check.outputs.comment }}
    steps:
      - name: Install crashgrid
        id: install
        timeout-minutes: 5
        run: pipx install "$SOURCE"
      - name: Write the comment
        id: check
        # A step that takes too long fails. A job that does is cancelled, and `comment` might then not run.
        timeout-minutes: 24
        env:
          # The runner is a public image, so the comment may quote what a script printed on it.
          CRASHGRID_PUBLIC_LANDLOCK_LOGS: "true"
        run: |
          # A message may quote the issue, and the runner must not take it for a workflow command.
          echo "::stop-commands::$(cat /proc/sys/kernel/random/uuid)"
          crashgrid check "$GITHUB_EVENT_PATH" --library "$LIBRARY" --markdown > comment.md
          echo "comment=$(base64 --wrap=0 comment.md)" >> "$GITHUB_OUTPUT"

  # This job also runs when `check` has failed, so that no result stays for a text that has changed.
  comment:
    name: Post the comment
    needs: check
    if: ${{ !cancelled() && needs.check.result != 'skipped' }}
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    permissions:
      issues: write # to post and update the comment
    steps:
      - name: Post or update the comment
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.issue.number }}
          COMMENT: ${{ needs.check.outputs.comment }}
          MARK: <!-- crashgrid workflow -->
        run: |
          issues="$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/issues"
          # Anyone can copy the mark, so the author must match too.
          ours='.[] | select(.user.login == "github-actions[bot]" and (.body | startswith(env.MARK))) | .id'
          id=$(gh api --paginate "$issues/$NUMBER/comments?per_page=100" --jq "$ours" | sed -n 1p)

          echo "$MARK" > body.md
          if [ -n "$COMMENT" ]; then
            base64 --decode <<< "$COMMENT" >> body.md
          else
            echo "**crashgrid** has no result for the current text of this issue." >> body.md
          fi

          if [ -n "$id" ]; then
            gh api --silent --method PATCH "$issues/comments/$id" --field body=@body.md
          elif [ -n "$COMMENT" ]; then
            gh api --silent --method POST "$issues/$NUMBER/comments" --field body=@body.md
          fi
