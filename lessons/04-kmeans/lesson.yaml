title: k-means
record: kmeans
exercises:
  - name: assign
    idea: A thread per point gives label and distance
    entry: kmeans_assign
    points: 100
    limits: {seconds: 10, memory_mb: 2048}
    sharing: {threads: 100, times_out: true}
    speed:
      share: 0.02 # Double-precision distances must pass, and most cards are 32 or 64 times slower at them.
      floor: 1
      advice: Give each point a thread of its own, and keep the least distance in a local variable.
    starter: {verdict: wrong-answer, finding: unwritten}
    hints:
      - |
        This is 3.1 with centroids for nodes. In place of two sums, a thread keeps two things about the best centroid
        so far. Which two?
      - |
        Keep the least squared distance and the index at which you saw it. Start the distance at INFINITY. Coordinate d
        of centroid c is centroids[c * dims + d]. Store both results once, after the loop.
      - |
        float least = INFINITY;
        int label = 0;
        for (int c = 0; c < k; ++c) {
            // ... squared = the sum over d of (point[d] - centroids[c * dims + d]) squared ...
            if (squared < least) { least = squared; label = c; }
        }

  - name: update
    idea: Find the race; atomics, contention and privatisation
    entry: kmeans_update
    points: 100
    limits: {seconds: 10, memory_mb: 2048}
    sharing: {threads: 100}
    speed:
      share: 0.2 # Small blocks, which merge their tables more often, and a few calls of cudaMalloc must pass.
      floor: 3
      advice: >-
        Half of the timed points belong to one cluster, and atomics on one address take turns. Share the points out
        among many blocks, and let each add to a private table in shared memory first.
    counters:
      - counter: global_sectors
        at_most_per_item: 6
        advice: >-
          Read each point and its label once, so share out the points and not the clusters. Add them up in shared
          memory, so that few atomics reach global memory.
      - counter: atomics_on_one_address
        at_most_per_item: 0.05
        advice: >-
          Half of the points belong to one cluster, and their atomics stand in one queue. Let each block add to a
          private table in shared memory, and add only that table to the global one.
    starter: {verdict: runtime-error, finding: race}
    hints:
      - |
        `row[dims] += 1` is a load, an addition and a store. What happens if two threads both load before either stores?
        Once that is mended, count how often the starter reads each label.
      - |
        Share out the points. Each block clears a table of k rows in shared memory, adds its points to it with atomicAdd,
        and then adds the table to one in global memory. A second kernel divides. If the table does not fit in shared
        memory, add the points straight to the global one.
      - |
        With size = k * (dims + 1), and the count in each row's last place:
            for (int j = threadIdx.x; j < size; j += blockDim.x) table[j] = 0;
            __syncthreads();
            // ... for each of this thread's points i, with row = table + labels[i] * (dims + 1):
            //     atomicAdd(&row[d], points[i * dims + d]) for each d, and atomicAdd(&row[dims], 1.0f) ...
            __syncthreads();
            for (int j = threadIdx.x; j < size; j += blockDim.x) atomicAdd(&totals[j], table[j]);
        Clear `totals` with cudaMemset first. The second kernel leaves a centroid alone if its count is 0.

  - name: lloyd
    idea: The whole loop, with the data staying on the card
    entry: kmeans
    points: 100
    limits: {seconds: 10, memory_mb: 2048}
    sharing: {threads: 100, times_out: true}
    speed:
      share: 0.25 # A kernel that compares old and new labels must pass, and a copy of them to the host must not.
      floor: 8
      advice: >-
        Keep points and labels on the card, and copy back only a flag. Allocate before the loop, not in it. The timed
        case has 16 clusters, so the update needs its private tables from 4.2.
    counters:
      - counter: bytes_copied
        at_most_per_item: 4
        advice: >-
          The host needs to know only whether any label changed. Let the kernel raise a flag, and copy back those four
          bytes.
    starter: {verdict: wrong-answer, finding: unwritten}
    accepts:
      solutions: [fused]
      why: It has the same loop, and keeps its data on the card.
    hints:
      - |
        Write down the order of assignments and updates for max_iterations = 2. Which comes first, and which last? What
        is the least that the host must learn from the card to decide whether to go on?
      - |
        Let the assignment compare each new label with the old one, and set an int in device memory to 1 if they differ.
        Clear it before each assignment, and copy it back after. Set all labels to -1 before the loop. Clear the sums
        before every update.
      - |
        cudaMemset(labels, 0xFF, n * sizeof(int));
        for (int updates = 0;; ++updates) {
            // ... clear the flag, assign, and copy the flag to `changed` ...
            if (!changed || updates == max_iterations) { /* free the workspace */ return updates; }
            // ... clear the totals, add up the points, and move the centroids ...
        }

  - name: fused
    idea: Shared-memory and register tiles; assign and update in one pass
    advanced: true
    entry: kmeans
    points: 100
    limits: {seconds: 10, memory_mb: 2048}
    sharing: {threads: 100, times_out: true}
    requires:
      - {name: shared memory, ptx: 'ld(\.\w+)*\.shared', at_least_per_item: 0.05}
    speed:
      share: 0.4
      floor: 100
      beats: lloyd
      advice: >-
        Nearly all the time goes to the search. Make dims a template parameter, keep several points a thread in
        registers, and take the centroids from shared memory a tile at a time.
    counters:
      - counter: instructions
        at_most_per_item: 36
        advice: >-
          In 8-D a pair needs 16 instructions for its distance. Make dims a template parameter, and use each centroid
          that a thread loads for several points. Put #pragma unroll before the loops over points and coordinates.
      - counter: global_sectors
        at_most_per_item: 0.2
        advice: >-
          The inner loop still reads global memory. Load each point once, into registers, and take the centroids from
          shared memory a tile at a time.
    starter: {verdict: wrong-answer, finding: unwritten}
    hints:
      - |
        The search is 3.3's loop with a minimum in place of the sums. When it ends, the thread holds a point and its
        label. What else does the update need?
      - |
        Keep four points a thread in registers, each with its least distance and label. Take the centroids a tile at a
        time. After the last tile, store the labels, raise the flag, and add each point to its cluster's row. Spare
        places may repeat the last point in the search, but must not be added.
      - |
        Between the two barriers of each tile, with the j and d loops unrolled:
            for (int c = 0; c < count; ++c) {
                const Point<Dims> centroid = tile[c];
                for (int j = 0; j < 4; ++j) {
                    const float squared = squared_distance(point[j], centroid);
                    if (squared < least[j]) { least[j] = squared; label[j] = first + c; }
                }
            }
        The host loop is 4.3's, without the launch that adds up the points. Clear the totals before the search.
