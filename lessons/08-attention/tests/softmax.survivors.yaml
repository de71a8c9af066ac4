- why: "The extra column lies beyond the longest row, so nothing is read or written there."
  mutants:
    - "one too many: for (int i = 0; i <= values_per_thread; ++i) { (2)"
