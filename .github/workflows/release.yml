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
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        # A static binary runs under glibc and musl alike, so it gets the tags of both.
        include:
          - target: x86_64-unknown-linux-musl
            runner: ubuntu-24.04
            vscode: linux-x64 alpine-x64
            wheel: --compatibility manylinux2014 musllinux_1_1
          - target: aarch64-unknown-linux-musl
            runner: ubuntu-24.04-arm
            vscode: linux-arm64 alpine-arm64
            wheel: --compatibility manylinux2014 musllinux_1_1
          - target: x86_64-apple-darwin
            runner: macos-15-intel
            vscode: darwin-x64
          - target: aarch64-apple-darwin
            runner: macos-15
            vscode: darwin-arm64
          - target: x86_64-pc-windows-msvc
            runner: windows-2025
            vscode: win32-x64
            extension: .exe
    env:
      TARGET: ${{ matrix.target }}
      BINARY: target/${{ matrix.target }}/release/boxmend${{ matrix.extension }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v5
        with:
          node-version: 22

      # mimalloc is written in C. Left alone, the cc crate looks for a cross compiler's name.
      - name: Install a C compiler for musl
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes musl-tools
          echo "CC_${TARGET//-/_}=musl-gcc" >> "$GITHUB_ENV"

      - name: Build the binary
        run: |
          rustup toolchain install stable --profile minimal --target "$TARGET"
          rustup default stable
          cargo build --release --locked --target "$TARGET"

      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: test "$("$BINARY" --version)" = "boxmend ${GITHUB_REF_NAME#v}"

      - name: Run a repair
        run: |
          printf '~~~\n+-----+\n| one  |\n| two |\n+-----+\n~~~\n' > crooked.md
          "$BINARY" fix crooked.md
          grep -F '| one |' crooked.md

      - name: Pack the binary
        run: |
          mkdir release "boxmend-$TARGET"
          cp "$BINARY" LICENSE README.md "boxmend-$TARGET"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "release/boxmend-$TARGET.zip" "boxmend-$TARGET"
          else
            tar -czf "release/boxmend-$TARGET.tar.gz" "boxmend-$TARGET"
          fi

      - name: Build the VS Code packages
        working-directory: editors/vscode
        env:
          PLATFORMS: ${{ matrix.vscode }}
        run: |
          npm ci
          for platform in $PLATFORMS; do
            npm run package -- --binary "../../$BINARY" --target "$platform" \
              --out "../../release/boxmend-$platform.vsix"
          done

      - name: Build the wheel
        run: |
          python -m pip install maturin==1.17.0
          maturin build --release --locked --target "$TARGET" --out release ${{ matrix.wheel }}

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: release
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: release
          merge-multiple: true
      - name: Draft the release
        working-directory: release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- * > ../SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes ./* ../SHA256SUMS
