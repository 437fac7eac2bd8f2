# Set the repository variable NPCSIM_GIT_URL to where npcsim's source is, and the path below to your scenarios.
name: balance
on: pull_request
permissions:
  contents: read
  pull-requests: write
jobs:
  balance:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y git gh ca-certificates
      # This checks out the pull request merged into its target. The first parent, HEAD^1, is the target as it is now.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: git clone --depth 1 "${{ vars.NPCSIM_GIT_URL }}" /opt/npcsim && /opt/npcsim/dev build
      - run: /opt/npcsim/build/release/npcsim gate ci/bear.toml --against 'HEAD^1' --markdown balance.md
      - if: ${{ !cancelled() && hashFiles('balance.md') != '' }}
        # A pull request from a fork may not write comments, so the report also goes to the job's summary.
        continue-on-error: true
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: |
          cat balance.md >> "$GITHUB_STEP_SUMMARY"
          gh pr comment "$NUMBER" --body-file balance.md --edit-last || gh pr comment "$NUMBER" --body-file balance.md
