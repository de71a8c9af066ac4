- why: "The extra round loads only zeros."
  mutants:
    - "one too many: for (int first = 0; first <= a.cols; first += depth) {"
