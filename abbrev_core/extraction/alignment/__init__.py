"""The pair HMM, which aligns a short form with a long form."""
