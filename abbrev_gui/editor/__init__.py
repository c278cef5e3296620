"""What the pages that edit pairs share: the keys, the edge buttons and the notes."""
