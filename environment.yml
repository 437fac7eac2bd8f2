# The compiler and libraries from conda-forge, for systems other than Debian 12. docs/install.md has the commands.
name: npcsim
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - cmake >=3.25
  - ninja
  - pkg-config
  - catch2
  - cereal
  - cli11
  - fmt
  - libboost-devel
  - libiconv
  - libutf8proc
  - libzip
  - lua 5.4.* # scripts are part of a run's hashes, so the language is pinned
  - nlohmann_json
  - pugixml
  - tbb-devel
  - tomlplusplus
  - xxhash
  - yaml-cpp
  - zlib
  - zstd
