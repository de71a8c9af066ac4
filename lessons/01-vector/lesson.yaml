title: Vector kernel
exercises:
  - name: first-kernel
    idea: Threads, blocks, the index and its guard
    entry: sine_sum
    points: 100
    limits: {seconds: 10, memory_mb: 2048}
    sharing: {threads: 100, times_out: true}
    speed:
      share: 0.01 # Double-precision sines must pass, and most cards are 32 or 64 times slower at them.
      floor: 5
      advice: >-
        Give each element a thread of its own, and launch enough blocks to cover the array. One thread, or one
        block, leaves nearly all of the card idle.
    starter: {verdict: wrong-answer, finding: unwritten}
    accepts:
      solutions: [less-work]
      starters: [less-work]
      why: Both give each element a thread, with the index and its guard.
    hints:
      - |
        The kernel is the body of the CPU's loop over i. The loop itself is gone: each thread works out which i
        is its own from blockIdx.x, blockDim.x and threadIdx.x.
      - |
        Before block number blockIdx.x come blockIdx.x * blockDim.x threads. Launch n / block_size blocks,
        rounded up. That makes a few threads too many, and those must return before they touch an array.
      - |
        In the kernel:
            const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
            if (i >= n) return;
        Then add sinf(j + a[i] * b[i]) for j = 1 to terms in a local float, and store it in c[i]. On the host:
            const unsigned blocks = (n + block_size - 1) / block_size;
            sine_sum_kernel<<<blocks, block_size>>>(a, b, c, n, terms);

  - name: host-and-device
    idea: Allocate, copy, launch, copy back, free; check errors; leak nothing
    entry: sine_sum_host
    points: 100
    limits: {seconds: 10, memory_mb: 2048}
    sharing: {threads: 100, times_out: true}
    frees_everything: true
    checks_errors: true
    speed:
      share: 0.05
      floor: 5
      advice: Copy each array with one call of cudaMemcpy, and give each element a thread of its own.
    starter: {verdict: wrong-answer, finding: unwritten, reveals: [first-kernel]}
    accepts:
      solutions: [streams]
      starters: [streams]
      why: Both allocate, copy, launch, copy back and free. Streams come on top of that.
    hints:
      - |
        a, b and c are now in the CPU's memory, and the kernel needs them in the card's. Each needs a twin there.
      - |
        There are five steps: cudaMalloc three arrays, cudaMemcpy a and b to the device, launch on the device
        arrays, cudaMemcpy c back, and cudaFree all three. Sizes are in bytes, and the destination comes first.
      - |
        With bytes = n * sizeof(float), for a and likewise for b:
            float* device_a = nullptr;
            CUDA_CHECK(cudaMalloc(&device_a, bytes));
            CUDA_CHECK(cudaMemcpy(device_a, a, bytes, cudaMemcpyHostToDevice));
        Allocate device_c too, launch, and then:
            CUDA_CHECK(cudaMemcpy(c, device_c, bytes, cudaMemcpyDeviceToHost));
            CUDA_CHECK(cudaFree(device_a));  // And the other two.

  - name: streams
    idea: Overlap copies and kernels
    advanced: true
    entry: sine_sum_host
    points: 100
    limits: {seconds: 10, memory_mb: 2048}
    sharing: {threads: 100, times_out: true}
    frees_everything: true
    checks_errors: true
    requires:
      - {name: cudaMemcpyAsync, symbol: '^cudaMemcpy.*Async'}
      - {name: streams of its own, symbol: '^cudaStreamCreate', measure: stream_bytes, at_least_per_item: 4}
    speed:
      share: 0.6 # Without overlap a file takes about twice as long as the solution.
      floor: 20
      beats: host-and-device
      advice: >-
        Work in one stream runs in order, so nothing overlaps. Cut the arrays into eight or more chunks, deal
        them out to several streams, and wait only once, after the last chunk is queued.
    counters:
      - counter: bytes_not_overlapped
        at_most_per_item: 7 # Of 12. With a stream for each stage, even two chunks leave only 6.
        advice: >-
          A copy can overlap only a kernel in another stream, and only if nothing waits between them. Deal the
          chunks out to several streams, name the stream in every copy and launch, and wait once, at the end.
    starter: {verdict: wrong-answer, finding: requirement, reveals: [first-kernel, host-and-device]}
    hints:
      - |
        While the starter uploads, the card computes nothing. The first part of a and b is all that the first
        part of c needs.
      - |
        Create about four streams. For each chunk, queue two uploads, the kernel and a download in one stream,
        and take the next stream for the next chunk. The last chunk is shorter, and n may be as small as 1.
      - |
        Keep the three device arrays, and replace the copies and the launch with this loop:
            for (std::size_t first = 0, k = 0; first < n; first += chunk_size, ++k) {
                const std::size_t count = std::min(chunk_size, n - first);
                cudaStream_t stream = streams[k % stream_count];
                // cudaMemcpyAsync(device_a + first, a + first, count * sizeof(float), ..., stream), and b.
                // Launch <<<blocks for count, block_size, 0, stream>>> on the pointers + first.
                // cudaMemcpyAsync(c + first, device_c + first, count * sizeof(float), ..., stream).
            }
        Then synchronise and destroy each stream, and free the arrays.

  - name: less-work
    idea: Fast intrinsics, the angle-sum identity and the roofline
    entry: sine_sum
    points: 100
    limits: {seconds: 10, memory_mb: 2048}
    sharing: {threads: 100}
    speed:
      share: 0.4 # It leaves room for a kernel that takes one element a thread and precise sines.
      floor: 20
      beats: first-kernel
      advice: >-
        A quicker sine is not enough while each thread loops over the terms. Expand sin(j + x), and add up the
        parts that do not depend on x once, on the host.
    counters:
      - counter: instructions
        at_most_per_item: 400
        advice: >-
          Even a quick sine costs several instructions a term. Expand sin(j + x), and add up the parts that do not
          depend on x once, on the host, so that the kernel has no loop over the terms.
    starter: {verdict: too-slow, finding: speed, reveals: [first-kernel]}
    hints:
      - |
        Try __sinf first and note the time. Then ask which part of the loop is the same in every thread.
      - |
        sin(j + x) = sin(j) cos(x) + cos(j) sin(x). Summed over j, that is S cos(x) + C sin(x), where S and C
        depend on terms alone.
      - |
        On the host, in double, add up S = sin(1) + ... + sin(terms) and C = cos(1) + ... + cos(terms). Pass them
        to the kernel as floats, in place of terms. After its guard, the kernel is:
            const float x = a[i] * b[i];
            c[i] = sum_of_sines * cosf(x) + sum_of_cosines * sinf(x);
