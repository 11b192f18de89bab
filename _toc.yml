# Chapters and lectures are numbered in this order. Drop, move or add entries, or give one a `title:`.
format: jb-book
root: book/index
parts:
  - caption: Probability
    chapters:
      - file: notebooks/01_probability/01_random_data
      - file: notebooks/01_probability/02_joint_conditional_bayes
      - file: notebooks/01_probability/03_expectation_and_likelihood
      - file: notebooks/labs/01_late_airlines
  - caption: The Bayes classifier
    chapters:
      - file: notebooks/02_bayes_classifier/01_loss_and_decisions
      - file: notebooks/02_bayes_classifier/02_bayes_risk_and_doubt
      - file: notebooks/02_bayes_classifier/03_learned_classifiers
      - file: notebooks/02_bayes_classifier/04_generative_classifiers
      - file: notebooks/labs/02_penguin_species
  - caption: Regression
    chapters:
      - file: notebooks/03_regression/01_regression_function
      - file: notebooks/03_regression/02_least_squares
      - file: notebooks/03_regression/03_inference
      - file: notebooks/03_regression/04_logistic_regression
      - file: notebooks/labs/03_house_prices
  - caption: Bias and variance
    chapters:
      - file: notebooks/04_bias_variance/01_decomposition
      - file: notebooks/04_bias_variance/02_trade_off
      - file: notebooks/04_bias_variance/03_trees
      - file: notebooks/labs/04_more_data_or_model
  - caption: Model selection
    chapters:
      - file: notebooks/05_selection/01_training_error_and_penalties
      - file: notebooks/05_selection/02_cross_validation
      - file: notebooks/05_selection/03_choosing_a_winner
      - file: notebooks/05_selection/04_subsets_ridge_lasso
      - file: notebooks/labs/05_lasso_pipeline
  - caption: Combining estimators
    chapters:
      - file: notebooks/06_combining/01_why_averaging_works
      - file: notebooks/06_combining/02_bagging_and_stacking
      - file: notebooks/06_combining/03_boosting
      - file: notebooks/labs/06_forest_boosting_stack
  - caption: Classifier evaluation
    chapters:
      - file: notebooks/07_evaluation/01_confusion_matrix
      - file: notebooks/07_evaluation/02_roc_and_auc
      - file: notebooks/07_evaluation/03_precision_recall
      - file: notebooks/07_evaluation/04_calibration
      - file: notebooks/07_evaluation/05_rare_classes
      - file: notebooks/labs/07_delay_warnings
  - caption: Multiclass coding
    chapters:
      - file: notebooks/08_multiclass/01_one_vs_rest_and_pairs
      - file: notebooks/08_multiclass/02_output_codes
      - file: notebooks/08_multiclass/03_multiclass_probabilities
      - file: notebooks/labs/08_ground_cover
  - caption: Case study
    chapters:
      - file: notebooks/09_case_study/01_defensible_decision
  - caption: Further methods
    chapters:
      - file: notebooks/10_further_methods/01_widest_margin
      - file: notebooks/10_further_methods/02_kernels
      - file: notebooks/10_further_methods/03_backpropagation
      - file: notebooks/10_further_methods/04_training_a_network
      - file: notebooks/10_further_methods/05_principal_components
      - file: notebooks/10_further_methods/06_clusters_and_mixtures
      - file: notebooks/labs/10_digits
  - caption: The course
    chapters:
      - file: book/practice
        sections:
          - glob: book/practice/*
      - file: book/slides
      - file: book/assignments
      - file: book/project
  - caption: Reference
    chapters:
      - file: book/map
      - file: book/refresher
      - file: book/notation
      - file: book/formulas
      - file: book/glossary
      - file: book/data
      - file: book/bibliography
      - file: book/api/index
        sections:
          - glob: book/api/*
  - caption: Guides
    chapters:
      - file: book/guide/reader
      - file: book/guide/instructor
      - file: book/guide/term
      - file: book/guide/quizzes
      - file: book/guide/grading
      - file: book/guide/marking
      - file: book/guide/assignments
      - file: book/guide/projects
      - file: book/guide/credit
      - file: book/guide/publisher
      - file: book/guide/contributor
      - file: book/guide/speed
