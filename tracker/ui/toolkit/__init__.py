"""The screen's building blocks, which know nothing of fights: lines, boxes, lists and keys."""
