name: weft-windows-libraries
channels:
  - conda-forge
dependencies:
  - libpng=1.6
  - zlib=1.3
  - zstd=1.5
  - libfreetype6=2
