name: Test and build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A build runs on the system that made it and on later ones, so these are not the newest.
        os: [windows-2022, macos-15, ubuntu-22.04]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
    env:
      REDRAFT_HOME: ${{ github.workspace }}/build/home
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/cache@v4
        with:
          path: build/home/cache/models
          key: models-${{ runner.os }}-${{ hashFiles('assets/redraft_assets/models/**', 'engine/redraft/models/spec.py') }}

      - name: Lint, and run every test
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Run the plain tests
        if: runner.os != 'Linux'
        run: python dev.py test

      # A failed test does not hide whether the build works.
      - name: Build for Linux
        if: ${{ !cancelled() && runner.os == 'Linux' }}
        run: |
          python dev.py build
          test "$(printf 'I have three cat.' | dist/redraft/redraft correct -)" = 'I have three cats.'
          tar -czf dist/Redraft-linux.tar.gz -C dist redraft
      - name: Build for macOS
        if: ${{ !cancelled() && runner.os == 'macOS' }}
        run: |
          python dev.py build
          test "$(printf 'I have three cat.' | dist/Redraft.app/Contents/MacOS/redraft correct -)" = 'I have three cats.'
          ditto -c -k --keepParent dist/Redraft.app dist/Redraft-macos.zip
      - name: Build for Windows
        id: installer
        if: ${{ !cancelled() && runner.os == 'Windows' }}
        run: |
          choco install nsis --yes --no-progress
          python dev.py installer
      - name: Install, correct a sentence and uninstall
        if: ${{ !cancelled() && steps.installer.outcome == 'success' }}
        shell: pwsh
        run: |
          $folder = "$env:LOCALAPPDATA\Programs\Redraft"
          $setup = Start-Process (Get-Item dist\Redraft-*-setup.exe).FullName /S -Wait -PassThru
          if ($setup.ExitCode) { throw "The installer's status is $($setup.ExitCode)." }
          $said = 'I have three cat.' | & "$folder\redraft.exe" correct -
          if ("$said".Trim() -ne 'I have three cats.') { throw "Redraft said: $said" }
          Start-Process "$folder\uninstall-redraft.exe" /S -Wait
          if (Test-Path $folder) { throw "The uninstaller left $folder." }

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: Redraft-${{ runner.os }}
          path: dist/Redraft-*
          if-no-files-found: error
