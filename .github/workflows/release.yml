# Builds the command for each system. For a tag that starts with v, it drafts a release with them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest runners, as a binary needs the C library that it was built with, or a later one.
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          # Rosetta runs this one for the trial.
          - { runner: macos-latest, target: x86_64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --target "$TARGET"
      - run: cargo +1.95 install --locked --path . --features diff-pdf --target "$TARGET" --root built
      - name: Try it
        run: |
          mkdir trial && cd trial
          export DAUBER_FONT_PATH=nowhere
          ../built/bin/dauber print --seed 1 --series 1 --stars -o classic.pdf
          ../built/bin/dauber new cards
          ../built/bin/dauber merge cards/template.svg cards/data.csv --paper a4 -o deck.pdf
          ../built/bin/dauber merge cards/template.svg cards/data.csv --paper a4 -o deck.png
      - name: Pack it
        run: |
          name="dauber-$TARGET"
          mkdir "$name" packed
          cp built/bin/dauber* README.md LICENSE-* "$name"
          git ls-files docs fonts ':!*.ttf' ':!*.otf' | tar -cf - -T - | tar -xf - -C "$name"
          if [[ $RUNNER_OS == Windows ]]; then 7z a "packed/$name.zip" "$name"; else tar -czf "packed/$name.tar.gz" "$name"; fi
      - uses: actions/upload-artifact@v4
        with:
          name: packed-${{ matrix.target }}
          path: packed
      - uses: actions/upload-artifact@v4
        with:
          name: trial-${{ matrix.target }}
          path: trial/*.p??

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
      - name: Check that every system drew the same bytes
        run: for trial in trial-*; do diff -r trial-x86_64-unknown-linux-gnu "$trial"; done
      - if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          mkdir release && cp packed-*/* release && cd release
          sha256sum dauber-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*
