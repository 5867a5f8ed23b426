# Builds the program, the wheel and the server plug-in for each system, and keeps them as the run's artifacts.
name: release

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
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          # `x86` is for Valve's server, which is 32-bit. An old Linux, so that the files run on any newer.
          - { system: linux, runner: ubuntu-22.04, x86: i686-unknown-linux-gnu }
          - { system: windows, runner: windows-latest, x86: i686-pc-windows-msvc }
          - { system: macos, runner: macos-latest, x86: "" }
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: |
          rustup toolchain install 1.95.0 --profile minimal
          rustup default 1.95.0
      - name: The program and the 64-bit plug-in
        run: |
          cargo build --release --locked -p wayless -p wayless-metamod
          target/release/wayless demo -o "$RUNNER_TEMP/demo.png"
          mkdir -p dist/x86
          cp LICENSE-* dist
          for name in wayless wayless.exe wayless_metamod.dll libwayless_metamod.{so,dylib}; do
            if [[ -f target/release/$name ]]; then cp "target/release/$name" dist; fi
          done
      - if: matrix.system == 'linux'
        run: sudo apt-get update && sudo apt-get install --yes gcc-multilib
      - name: The 32-bit plug-in
        if: matrix.x86 != ''
        env:
          TARGET: ${{ matrix.x86 }}
        run: |
          rustup target add "$TARGET"
          cargo build --release --locked -p wayless-metamod --target "$TARGET"
          find "target/$TARGET/release" -maxdepth 1 \( -name '*.so' -o -name '*.dll' \) -exec cp {} dist/x86 \;
      - name: The wheel
        run: |
          pip install --requirement crates/wayless-py/requirements-dev.txt
          maturin build --release --locked --manifest-path crates/wayless-py/Cargo.toml --out dist
          pip install dist/*.whl
          pytest crates/wayless-py/tests
      # An artifact would lose the program's permission to run.
      - run: tar --create --gzip --file "wayless-${{ matrix.system }}.tar.gz" --directory dist .
      - uses: actions/upload-artifact@v4
        with:
          name: wayless-${{ matrix.system }}
          path: wayless-${{ matrix.system }}.tar.gz
