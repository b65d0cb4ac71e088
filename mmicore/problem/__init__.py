"""Problems: priors, and the likelihood of the data under one model."""
