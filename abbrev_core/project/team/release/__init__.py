"""The gold as a data set that can be cited, with its texts or without them."""
