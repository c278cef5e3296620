"""The kinds of character, and the codes that kernels know by name."""

from abbrev_core.records import BLOCK_BREAK

# In this order, so that `kind >= DIGIT` means a letter or digit and `kind >= LOWER` a letter.
SPACE, MARK, OPENER, CLOSER, DIGIT, LOWER, UPPER = range(7)

BREAK_CODE, EM_DASH = ord(BLOCK_BREAK), ord("—")
# A trade mark's sign counts as white space, but keeps this code.
TRADE_MARK = ord("®")

OPENERS = "([{（［｛【"
CLOSERS = ")]}）］｝】"
