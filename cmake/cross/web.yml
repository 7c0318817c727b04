name: weft-web
channels:
  - conda-forge
dependencies:
  - emscripten=4.0.9
  - ninja
