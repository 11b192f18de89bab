# The plans of the instructor's guide, from which `lecturekit term` starts. Each takes the lectures in order,
# but for the files and folders that it is `without`. An assignment is due so many weeks after its chapter ends,
# and the midterm takes the meeting after the chapter that it names. `lecturekit refresh --lists` writes them into the guide.
# An edition takes the installed package's plans. To depart from one, edit term.yml.
fifteen:
  without: [09_case_study, 10_further_methods]
  midterm: 04_bias_variance
  assignments:
    01_probability: 1
    02_bayes_classifier: 1
    03_regression: 1
    04_bias_variance: 1
    05_selection: 1
    06_combining: 1
    07_evaluation: 1
    08_multiclass: 0
broad:
  without: [random_data, precision_recall, rare_classes, 08_multiclass, 09_case_study]
  midterm: 04_bias_variance
  assignments:
    01_probability: 1
    02_bayes_classifier: 1
    03_regression: 1
    04_bias_variance: 1
    05_selection: 1
    06_combining: 1
    10_further_methods: 0
twelve:
  without: [random_data, generative_classifiers, subsets_ridge_lasso, boosting, multiclass_probabilities,
    defensible_decision, 10_further_methods, lasso_pipeline, forest_boosting_stack, ground_cover]
  assignments:
    01_probability: 1
    02_bayes_classifier: 1
    03_regression: 1
    04_bias_variance: 1
    05_selection: 1
    06_combining: 1
    07_evaluation: 1
    08_multiclass: 0
