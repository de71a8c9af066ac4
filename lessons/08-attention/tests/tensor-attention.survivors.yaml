- why: "Every key of the extra tile is hidden."
  mutants:
    - "one too many: for (int first = 0; first <= block_keys; first += tile_size) {"
