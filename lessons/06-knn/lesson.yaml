title: KNN filter with fast math
exercises:
  - name: window-search
    idea: A running top-k in each thread; search, then filter
    entry: filter
    points: 100
    limits: {seconds: 10, memory_mb: 2048}
    sharing: {threads: 100, times_out: true}
    speed:
      share: 0.02 # Distances in double precision must pass, and most cards are 32 or 64 times slower at them.
      floor: 2
      advice: >-
        Give each pixel a thread of its own, and walk through its window once. Compare each candidate with the
        worst of the list first: most of them go no further.
    starter: {verdict: wrong-answer, finding: unwritten}
    hints:
      - |
        A thread need not remember its whole window. When it meets a candidate, what is the one number that tells
        whether the candidate matters?
      - |
        Keep two local arrays of knn_max_k elements, distances and indices, sorted with the nearest first. Fill the
        first k distances with INFINITY. A candidate that beats distances[k - 1] pushes the farther ones back by one
        place. Pixel j lies in row j / cols and column j % cols.
      - |
        for (int other = max(pixel - w, 0); other < min(pixel + w, pixels); ++other) {
            // ... the squared distance ...
            if (other == pixel || distance >= distances[p.k - 1]) continue;
            int slot = p.k - 1;
            for (; slot > 0 && distances[slot - 1] > distance; --slot) { /* copy slot - 1 to slot, in both arrays */ }
            distances[slot] = distance;  indices[slot] = other;
        }
        The vote adds probabilities[neighbours[pixel * p.k + slot] * p.classes + c] to sums[c].

  - name: library-route
    idea: cuBLAS distances and a Shellsort; where the time and memory go
    entry: search
    points: 100
    limits: {seconds: 30, memory_mb: 256} # Room for a tile, and not for all the windows of Indian Pines.
    sharing: {threads: 100, times_out: true}
    libraries: [cublas]
    requires:
      - {name: cublasSgemm, symbol: '^cublasSgemm', measure: product_entries, at_least_per_item: 0.25, matters: true}
    starter: {verdict: wrong-answer, finding: unwritten}
    hints:
      - |
        Draw the three matrices as cuBLAS sees them, column by column. The features have 3 rows. The result must have
        tile.span rows and tile.count columns. Which operand needs transposing?
      - |
        C = -2 * A^T * B, where A starts at the feature of pixel tile.begin and B at that of tile.first. Element i of a
        block's window is work.distances[window.offset + i], and belongs to pixel window.begin + i. Give the pixel
        itself the distance INFINITY. In the sort, a barrier follows each gap.
      - |
        cublasSgemm(cublas(), CUBLAS_OP_T, CUBLAS_OP_N, tile.span, tile.count, dims, &alpha,
                    work.features + tile.begin * dims, dims, work.features + tile.first * dims, dims,
                    &beta, work.distances, tile.span);
        For each gap:
            for (int chain = threadIdx.x; chain < gap; chain += blockDim.x)
                for (int next = chain + gap; next < window.length; next += gap)
                    // ... 6.1's insertion of element `next`, in steps of gap ...
            __syncthreads();

  - name: fast-math
    idea: Why a fast intrinsic loses half of the neighbours, and which gains are safe
    entry: search
    points: 100
    limits: {seconds: 10, memory_mb: 2048}
    sharing: {threads: 100, times_out: true}
    speed:
      share: 0.35 # The integer divisions may stay, and so may __powf of an absolute value.
      floor: 20
      beats: window-search
      advice: >-
        Square by multiplying, and compare squared distances. Keep the starter's heap: a sorted list in local memory
        costs more than all of the arithmetic.
    counters:
      - counter: instructions
        at_most_per_item: 80
        advice: A precise powf costs dozens of instructions. Square by multiplying, and compare squared distances.
      - counter: local_requests
        at_most_per_item: 0.004
        advice: >-
          A list in local memory costs a card more than all of the arithmetic, and hides what you gain there. Keep
          the starter's heap.
    starter: {verdict: wrong-answer, finding: mismatch, reveals: [window-search]}
    accepts:
      solutions: [pruned-search]
      starters: [pruned-search]
      why: Both are built on the repaired distance that this exercise asks for.
    hints:
      - |
        Rounding could swap two close candidates, but it could not lose half of them. Print guide_term for one pixel's
        candidates, beside the difference that it came from.
      - |
        __powf(x, y) is 2^(y * log2(x)), and a negative x has no logarithm. The NaN then fails `distance < worst`. Going
        back to powf is right and slow. A square is one product, the root changes no order, and / and % are dear.
      - |
        With float square(float x) { return x * x; }, the distance is a sum of three squares. To lose the divisions too:
        for (int row = begin / p.cols; row * p.cols < end; ++row) {
            const int row_start = row * p.cols;
            const float row_term = square(p.lambda * (row - own_row));
            const int end_col = min(end - row_start, p.cols);
            for (int col = max(begin - row_start, 0); col < end_col; ++col) {
                // ... add two more squares to row_term, for the candidate row_start + col ...
            }
        }

  - name: pruned-search
    idea: Search outwards and stop when distance alone rules the rest out
    advanced: true
    entry: search
    points: 100
    limits: {seconds: 10, memory_mb: 2048}
    sharing: {threads: 100, times_out: true}
    speed:
      share: 0.05 # Pruning gains a factor of 40 on the timed case. Rings around 6.1's sorted list must still pass.
      floor: 60
      beats: fast-math
      advice: >-
        Visit the candidates ring by ring, and stop at the first ring r for which (lambda * r)^2 is at least the k-th
        squared distance. Keep the starter's heap.
    counters:
      - counter: instructions
        at_most_per_item: 20000
        advice: >-
          Visit the candidates ring by ring, and stop at the first ring r for which (lambda * r)^2 is at least the k-th
          squared distance.
    starter: {verdict: too-slow, finding: speed, reveals: [window-search, fast-math]}
    hints:
      - |
        Suppose that the worst of your k neighbours has the squared distance 20, and lambda is 1. What do you know about
        a candidate five columns away, before you read its guide?
      - |
        Ring r holds the pixels whose row or column, whichever differs more, differs by r. None of them, and none
        beyond, is nearer than lambda * r. While the heap has an empty slot its worst is infinite, so the same test
        keeps you going. The loop also needs an end for lambda = 0: the ring that reaches the window's farthest edge.
      - |
        for (int ring = 1; ring <= last_ring && square(p.lambda * ring) < nearest.worst(); ++ring) {
            for (int row = max(own_row - ring, top); row <= min(own_row + ring, bottom); ++row) {
                const int step = abs(row - own_row) == ring ? 1 : 2 * ring;
                for (int col = own_col - ring; col <= own_col + ring; col += step) {
                    // ... skip it unless 0 <= col < cols and begin <= row * cols + col < end ...
                }
            }
        }
        Here top = begin / cols and bottom = (end - 1) / cols.
