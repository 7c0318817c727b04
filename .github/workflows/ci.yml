name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  linux:
    name: Linux, Wine and browsers
    runs-on: ubuntu-24.04
    container:
      image: debian:12
      options: --init --shm-size 1g
    timeout-minutes: 120
    env:
      CCACHE_DIR: /tmp/ccache
    steps:
      - run: apt-get update -qq && apt-get install -y -qq bzip2 ca-certificates git procps unzip xz-utils zstd
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/cache@v4
        with:
          path: ${{ env.CCACHE_DIR }}
          key: ccache-${{ github.sha }}
          restore-keys: ccache-
      - run: .ci/run --without-corpus
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: failed-pictures
          path: build/**/failures
          if-no-files-found: ignore

  native:
    name: ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - {name: MSVC, runner: windows-2025, preset: msvc, bootstrap: bootstrap-vcpkg.bat}
          - {name: macOS, runner: macos-15, preset: macos, bootstrap: bootstrap-vcpkg.sh}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 120
    defaults:
      run:
        shell: pwsh
    env:
      VCPKG_ROOT: ${{ github.workspace }}/.cache/vcpkg
      VCPKG_BINARY_SOURCES: clear;files,${{ github.workspace }}/.cache/packages,readwrite
    steps:
      - uses: actions/checkout@v5
      - uses: actions/checkout@v5
        with:
          repository: microsoft/vcpkg
          path: .cache/vcpkg
      - uses: actions/cache@v4
        with:
          path: .cache/packages
          key: vcpkg-${{ matrix.preset }}-${{ github.sha }}
          restore-keys: vcpkg-${{ matrix.preset }}-
      - run: .cache/vcpkg/${{ matrix.bootstrap }} -disableMetrics
      - name: Build
        run: |
          $PSNativeCommandUseErrorActionPreference = $true
          if ($IsWindows) {
            $studio = & "${env:ProgramFiles(x86)}/Microsoft Visual Studio/Installer/vswhere.exe" -latest -property installationPath
            # The developer shell points VCPKG_ROOT at its own copy.
            $vcpkg = $env:VCPKG_ROOT
            & "$studio/Common7/Tools/Launch-VsDevShell.ps1" -Arch amd64 -HostArch amd64 -SkipAutomaticLocation
            $env:VCPKG_ROOT = $vcpkg
          }
          cmake --preset ${{ matrix.preset }}
          cmake --build --preset ${{ matrix.preset }}
      - name: Draw the tour
        run: build/${{ matrix.preset }}/bin/weft demo --backend cpu --all --pictures build/tour
      - uses: actions/upload-artifact@v4
        with:
          name: tour-${{ matrix.preset }}
          path: build/tour

  site:
    name: Site
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: ./run site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: build/site

  publish:
    name: Publish the site
    if: github.ref == 'refs/heads/main' && vars.WEFT_PUBLISH_SITE == 'true'
    needs: [linux, site]
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
