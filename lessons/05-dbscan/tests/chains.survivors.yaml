- why: "The extra pass has no element to work on."
  mutants:
    - "one too many: for (int first = 0; first <= p.n && count < p.min_points; first += warp_size) {"
- why: "A round may have any number of steps."
  mutants:
    - "one too many: for (int step = 0; step <= steps_per_round; ++step) {"
    - "starts at 1: for (int step = 1; step < steps_per_round; ++step) {"
- why: "A group is labelled again, as a whole."
  mutants:
    - "no guard: if (table[chain] != none) continue;"
- why: "Enough chains still get a thread, and any number of chains gives the same clusters."
  mutants:
    - "swapped launch: seed_kernel<<<block_size, blocks_for(count, block_size)>>>(chains, n, is_core, next_seed, labels);"
    - "fixed grid: seed_kernel<<<64, block_size>>>(chains, n, is_core, next_seed, labels);"
    - "one block: seed_kernel<<<1, block_size>>>(chains, n, is_core, next_seed, labels);"
