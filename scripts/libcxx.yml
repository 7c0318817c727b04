name: weft-libcxx
channels:
  - conda-forge
dependencies:
  # Like Apple's for macOS 13, this version has no from_chars for floating point.
  - libcxx-devel=18
