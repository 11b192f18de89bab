# The front page's card for each chapter, by its folder. Its picture is _static/chapters/FOLDER.svg, if there is one.
01_probability: What does one observation say about another?
02_bayes_classifier: What is the best decision, and how often is even that wrong?
03_regression: What is the best number to predict, and what can a fit claim?
04_bias_variance: Why can a more flexible model predict worse?
05_selection: How do we choose a model from one sample?
06_combining: When is an average better than the winner?
07_evaluation: How good is this classifier, and good for what?
08_multiclass: How can two-class methods decide among many?
09_case_study: How does it all fit together on one problem?
10_further_methods: Beyond the core course, what do margins, networks and clusters add?
