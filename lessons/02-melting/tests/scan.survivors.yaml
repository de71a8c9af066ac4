- why: "No lane is 32 or more, so the extra round adds nothing."
  mutants:
    - "one too many: for (int distance = 1; distance <= warp_size; distance *= 2) {"
