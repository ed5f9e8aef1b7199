name: prfkit
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - anywidget>=0.9.18
  - charset-normalizer>=3.4
  - filelock>=3.12
  - ipykernel>=6.17
  - ipython>=7.23.1
  - ipywidgets>=7.7
  - jupyterlab>=4.2
  - matplotlib-base>=3.9
  - nbformat>=5.10
  - numpy>=2.0
  - openpyxl>=3.1
  - pandas>=2.2
  - pillow>=10
  - scikit-learn>=1.5
  - traitlets>=5.14
  - pip
  - pip:
      - jupyterlab-language-pack-ja-JP>=4.2
      - matplotlib-fontja>=1.1
      - -e .
