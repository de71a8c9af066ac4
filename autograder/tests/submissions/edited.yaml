# Wrong answers that differ little from a right one. Each takes the file `from` in its folder, puts `opening` in
# place of all before the first #include, and makes the `edits`. An `old` text must occur just once.
02-melting/wrong-exclusive-scan.cu:
  from: right-three-kernels.cu
  opening: |
    // Each sum leaves out its own layer.
    // Exercise: 2.4
    // Verdict: wrong-answer
    // Finding: mismatch
  edits:
    - old: 'if (i < layers) elapsed[i] = sum;'
      new: 'if (i < layers) elapsed[i] = sum - seconds[i];'
05-dbscan/wrong-border-collision.cu:
  from: right-whole-batches.cu
  opening: |
    // Two chains that meet at a border point are connected.
    // Exercise: 5.2
    // Verdict: wrong-answer
    // Finding: mismatch
  edits:
    - old: 'if (old >= 0 && core[j]) met[me][old] = 1;'
      new: 'if (old >= 0 && old < S) met[me][old] = 1;'
05-dbscan/wrong-sorted-labels.cu:
  from: right-grid.cu
  opening: |
    // The labels are left in the sorted order.
    // Exercise: 5.4
    // Verdict: wrong-answer
    // Finding: mismatch
  edits:
    - old: 'labels[order[i]] = label;'
      new: 'labels[i] = label;'
07-matmul/wrong-dropped-tile.cu:
  from: right-staged-tile.cu
  opening: |
    // Of a long sum, one round in the middle is left out. The tolerance is at its widest there.
    // Exercise: 7.4
    // Verdict: wrong-answer
    // Finding: mismatch
  edits:
    - old: 'for (int first = 0; first < a.cols; first += depth) {'
      new: |-
        for (int first = 0; first < a.cols; first += depth) {
                if (first == 20 * depth) continue;
07-matmul/wrong-half-sums.cu:
  from: right-staged-tile.cu
  opening: |
    // The sums are kept in half, and are rounded after every 16 products.
    // Exercise: 7.4
    // Verdict: wrong-answer
    // Finding: mismatch
  edits:
    - old: 'using Sums = wmma::fragment<wmma::accumulator, side, side, side, float>;'
      new: 'using Sums = wmma::fragment<wmma::accumulator, side, side, side, half>;'
    - old: 'for (int f = 0; f < patch * patch; ++f) wmma::fill_fragment(sums[f / patch][f % patch], 0.0f);'
      new: |-
        for (int f = 0; f < patch * patch; ++f)
                wmma::fill_fragment(sums[f / patch][f % patch], __float2half(0.0f));
    - old: '__shared__ __align__(32) float staging[tile][tile];'
      new: '__shared__ __align__(32) half staging[tile][tile];'
    - old: |-
        if (top + y < a.rows && left + x < b.cols)
                    c[(top + y) * b.cols + left + x] = __float2half(staging[y][x]);
      new: 'if (top + y < a.rows && left + x < b.cols) c[(top + y) * b.cols + left + x] = staging[y][x];'
07-matmul/wrong-odd-padding.cu:
  from: right-small-patches.cu
  opening: |
    // One float of padding puts most rows of a's tile where no float4 may begin.
    // Exercise: 7.3
    // Verdict: runtime-error
    // Finding: misaligned
  edits:
    - old: 'float a[depth][tile + 4];'
      new: 'float a[depth][tile + 1];'
07-matmul/wrong-one-fragment.cu:
  from: right-staged-tile.cu
  opening: |
    // A block is one warp with one fragment, so no load serves more than 16 multiply-adds.
    // Exercise: 7.4
    // Verdict: too-slow
    // Finding: speed
  edits:
    - old: |-
        constexpr int patch = 2;   // A warp computes patch x patch fragments of c.
        constexpr int tile = 64;   // A block computes tile x tile elements of c.
      new: |-
        constexpr int patch = 1;   // A warp computes patch x patch fragments of c.
        constexpr int tile = 16;   // A block computes tile x tile elements of c.
07-matmul/wrong-one-guard.cu:
  from: right-small-patches.cu
  opening: |
    // Only the corner of a patch is tested against the edges of c.
    // Exercise: 7.3
    // Verdict: runtime-error
    // Finding: out-of-bounds
  edits:
    - old: 'if (top + row + i < a.rows && left + col + j < b.cols)'
      new: 'if (top + row < a.rows && left + col < b.cols)'
07-matmul/wrong-rotated-rows.cu:
  from: right-small-patches.cu
  opening: |
    // Each thread begins at another row of its patch. The index is unknown, so the sums lie in local memory.
    // Exercise: 7.3
    // Verdict: too-slow
    // Finding: speed
  edits:
    - old: 'for (int j = 0; j < patch; ++j) sums[i][j] += from_a[i] * from_b[j];'
      new: |-
        for (int j = 0; j < patch; ++j) {
                            const int turned = (i + threadIdx.x) % patch;
                            sums[turned][j] += from_a[turned] * from_b[j];
                        }
08-attention/wrong-dropped-tile.cu:
  from: right-column-of-ones.cu
  opening: |
    // The fourth tile is skipped. Only the longest cases have one, and their tolerance is the widest.
    // Exercise: 8.4
    // Verdict: wrong-answer
    // Finding: mismatch
  edits:
    - old: 'for (int tile = 0; tile < tiles; ++tile) {'
      new: |-
        for (int tile = 0; tile < tiles; ++tile) {
                if (tile == 3) continue;
08-attention/wrong-first-score-for-maximum.cu:
  from: right-key-by-key.cu
  opening: |
    // The first score stands in for the maximum, which saves all rescaling until a far greater one comes.
    // Exercise: 8.3
    // Verdict: wrong-answer
    // Finding: not-a-number
  edits:
    - old: |-
        if (s > top) {
                        const float c = expf(top - s);
                        top = s;
                        z *= c;
        #pragma unroll
                        for (int d = 0; d < D; ++d) acc[d] *= c;
                    }
      new: 'if (j0 + j == 0) top = s;'
08-attention/wrong-mask-off-by-one.cu:
  from: right-key-by-key.cu
  opening: |
    // The causal mask lets a query see the key after its own.
    // Exercise: 8.3
    // Verdict: wrong-answer
    // Finding: mismatch
  edits:
    - old: 'if (causal && j0 + j > i) break;'
      new: 'if (causal && j0 + j > i + 1) break;'
08-attention/wrong-no-rescale.cu:
  from: right-column-of-ones.cu
  opening: |
    // What has been summed does not shrink when a later tile brings a greater score.
    // Exercise: 8.4
    // Verdict: wrong-answer
    // Finding: mismatch
  edits:
    - old: 'const float shrink = exp2f(top[r] - next);'
      new: ''
    - old: |-
        z[2 * r] *= shrink;
        #pragma unroll
                    for (int e = 0; e < 16; ++e) acc[e / 2][2 * r + e % 2] *= shrink;
      new: ''
08-attention/wrong-pieces-not-rescaled.cu:
  from: right-three-kernels.cu
  opening: |
    // The pieces' sums are added as they are, though each has a maximum of its own.
    // Exercise: 8.2
    // Verdict: wrong-answer
    // Finding: mismatch
  edits:
    - old: 'for (int p = threadIdx.x; p < pieces; p += 32) z += sums[base + p] * expf(tops[base + p] - top);'
      new: 'for (int p = threadIdx.x; p < pieces; p += 32) z += sums[base + p];'
