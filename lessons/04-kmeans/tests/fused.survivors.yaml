- why: "It changes only which of two equal distances wins, and the contract allows either."
  mutants:
    - "loose guard: if (squared <= least) {"
- why: "The extra pass has no element to work on."
  mutants:
    - "one too many: for (int first = 0; first <= p.k; first += tile_size) {"
- why: "The guard inside the loop skips the extra pass."
  mutants:
    - "one too many: for (int j = 0; j <= points_per_thread; ++j) { (5)"
- why: "The old labels decide only whether the first pass counts as a change, and garbage differs from some label."
  mutants:
    - "no call: CUDA_CHECK(cudaMemset(labels, 0xFF, sizeof(int) * n));"
    - "count for bytes: CUDA_CHECK(cudaMemset(labels, 0xFF, n));"
- why: "It is always assigned before it is read."
  mutants:
    - "not set: int label;"
    - "not set: int changed;"
