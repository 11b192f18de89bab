title: Statistical Learning and Decision Theory
author: The lecturekit authors
copyright: "2026"

only_build_toc_files: true
exclude_patterns: [".*", _build, benchmarks, dist, lecturekit, tests, notebooks/assignments, book/handouts, my-notebooks]

# The book shows the stored outputs. `make refresh` writes them and `make test` checks them.
execute:
  execute_notebooks: "off"

# The address, as https://github.com/OWNER/NAME, turns on the Colab and Binder buttons. GitHub Actions finds it by itself.
repository:
  url: ""
  branch: main

html:
  favicon: book/_static/favicon.svg
  extra_footer: Text and figures are under CC BY 4.0, and code is under the BSD 3-Clause licence.

latex:
  latex_engine: xelatex
  use_jupyterbook_latex: false
  latex_documents:
    targetname: book.tex

sphinx:
  recursive_update: true
  extra_extensions:
    - sphinx.ext.autodoc
    - sphinx.ext.autosummary
    - sphinx.ext.napoleon
    - sphinx.ext.viewcode
    - sphinxcontrib.bibtex
    - lecturekit.sphinxext
  config:
    language: en
    numfig: false
    myst_enable_extensions: [attrs_block, colon_fence, deflist, dollarmath]
    myst_heading_anchors: 4
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    nb_render_text_lexer: none
    copybutton_selector: "div:not(.output) > div.highlight > pre"
    copybutton_exclude: .linenos, .gp, .go

    html_static_path: [book/_static]
    html_context:
      default_mode: auto
    html_theme_options:
      navbar_persistent: []  # or phones get a dead menu button and a second search bar
      search_bar_text: Search the book
      use_fullscreen_button: false
      pygments_light_style: a11y-high-contrast-light
      pygments_dark_style: a11y-high-contrast-dark
    mathjax3_config:
      chtml:
        # MathJax would measure whichever font had arrived, and a formula's size would vary from visit to visit.
        matchFontHeight: false
        scale: 1.076  # the text's x-height over MathJax's
      options:
        menuOptions:
          settings:
            inTabOrder: false  # or every symbol is a stop for the Tab key

    latex_logo: book/_static/cover.png
    latex_domain_indices: false
    latex_elements:
      papersize: a4paper
      pointsize: 11pt
      figure_align: H
      extraclassoptions: oneside
      fncychap: ""
      makeindex: ""
      printindex: ""
      sphinxsetup: >-
        hmargin=2.5cm, TitleColor={HTML}{1b2a3a}, InnerLinkColor={HTML}{08609a},
        OuterLinkColor={HTML}{08609a}, verbatimwithframe=false, verbatimhintsturnover=false

    bibtex_default_style: lecture_pages
    bibtex_cite_id: "{key}"
    bibtex_reference_style: author_year

    default_role: literal
    strip_signature_backslash: true  # or an attribute such as code_ loses its underscore
    toc_object_entries_show_parents: hide
    autodoc_member_order: bysource
    autodoc_typehints: none  # the docstrings give the types in words
    autosummary_generate: false
    napoleon_google_docstring: false
    napoleon_use_ivar: true
    napoleon_use_rtype: false
    viewcode_follow_imported_members: true
    # The build is offline, so other packages' types cannot be linked. Our own names must resolve.
    nitpick_ignore_regex:
      - ["py:(class|exc|obj)", "(?!lecturekit\\.).*"]
