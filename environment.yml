# conda env create -f environment.yml, from the root of a clone. The dependencies are listed in pyproject.toml.
name: lecturekit
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13  # Binder reads only this form
  - pip
  - pip:
      - .
