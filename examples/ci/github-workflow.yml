# Set the repository variable NPCSIM_GIT_URL to where npcsim's source is, and the path below to this folder.
name: replays
on: [push, pull_request]
jobs:
  replays:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates
      - uses: actions/checkout@v4
      - run: git clone --depth 1 "${{ vars.NPCSIM_GIT_URL }}" /opt/npcsim && /opt/npcsim/dev build
      - run: NPCSIM=/opt/npcsim/build/release/npcsim ./ci/check-replays
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: replay-report
          path: ci/replay.xml
