name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod

      # A test whose program is missing is skipped, and make test names it at the end.
      - name: Install the programs that the tests drive (Linux)
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends dbus fish fonts-dejavu-core kitty libgl1-mesa-dri lua5.4 \
            mandoc openssh-server tmux xauth xdotool xvfb zsh
      # The system's own zsh and bash 3.2 are the ones that Mac users have, so neither is installed.
      - name: Install the programs that the tests drive (macOS)
        if: runner.os == 'macOS'
        run: |
          brew install fish lua@5.4 tmux
          echo "$(brew --prefix lua@5.4)/bin" >>"$GITHUB_PATH"

      - run: make test
