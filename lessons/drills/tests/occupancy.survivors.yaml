- why: "The next CUDA call sets the variable before it is read."
  mutants:
    - "not set: int device;"
    - "not set: int sm_count;"
    - "not set: int blocks_per_sm;"
- why: "Any grid gives the right answer, and 64 blocks fill the emulator's small card."
  mutants:
    - "fixed grid: scramble_kernel<<<64, block_size>>>(in, n, rounds, out);"
