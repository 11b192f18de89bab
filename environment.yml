# conda env create -f environment.yml && conda activate lecturekit
name: lecturekit
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  # The package
  - ipython>=7.34
  - joblib>=1.4
  - lazy-loader>=0.4
  - matplotlib-base>=3.9
  - narwhals>=2.0.1
  - numpy>=2.0
  - pandas>=2.2.2
  - pillow>=10.1
  - pybtex>=0.24
  - pyyaml>=6
  - scikit-learn>=1.9.1
  - scipy>=1.13
  - tqdm>=4.66
  # The book and the notebooks
  - ipykernel>=6.29
  - jupyter-book>=1.0.4,<2
  - jupyterlab>=4.2
  - nbclient>=0.10
  - notebook>=7.2  # for nbgrader; from pip it would replace conda's JupyterLab
  # The tests
  - dask-core
  - distributed
  - hypothesis
  - nbval>=0.11
  - pytest
  - pytest-xdist
  - pip
  - pip:
      # Adds lecturekit itself, nbgrader, and the tools that check the code and the site.
      - -e .[dev]
