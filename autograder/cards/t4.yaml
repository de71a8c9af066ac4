# Not measured on a card. The limits and the arithmetic are from NVIDIA's T4 data sheet and CUDA C++ Programming Guide.
# The latencies and bandwidths are from Jia, Maggioni, Smith and Scarpazza, "Dissecting the NVidia Turing T4 GPU via
# Microbenchmarking". Neither gives the figures that are marked as assumed.
format: 1
name: NVIDIA T4
measured: false
architecture: 75
multiprocessors: 40
threads_per_multiprocessor: 1024
blocks_per_multiprocessor: 16
registers_per_multiprocessor: 65536
shared_per_multiprocessor: 65536
memory: 16106127360
l2_cache: 4194304
clock_khz: 1590000
memory_clock_khz: 5001000
memory_bus_bits: 256
float_cycles: 0.5
integer_cycles: 0.5
double_cycles: 16
special_cycles: 2
conversion_cycles: 2
wide_conversion_cycles: 16
shuffle_cycles: 2
shared_cycles: 2
line_cycles: 2
shared_atomic_cycles: 2 # Assumed.
shared_atomic_loop_cycles: 12 # Assumed.
arithmetic_latency: 4
double_latency: 48
special_latency: 15
branch_latency: 10 # Assumed.
barrier_latency: 30 # Assumed.
shared_latency: 19
l1_latency: 32
l2_latency: 188
memory_latency: 434
shared_atomic_loop_latency: 70 # Assumed.
block_latency: 500 # Assumed.
memory_bytes: 220
memory_lines: 2 # Assumed.
l2_bytes: 1270
l2_read_lines: 30 # Assumed.
l2_written_lines: 15 # Assumed.
atomic_sectors: 15 # Assumed.
atomics_in_one_slice: 1 # Assumed.
float_atomics_on_one_sector: 0.5 # Assumed.
block_starts: 0.5 # Assumed.
pinned_bytes: 12 # Assumed, of PCIe 3's 16.
pageable_upload_bytes: 5 # Assumed.
pageable_download_bytes: 5 # Assumed.
allocated_bytes: 500 # Assumed.
pinned_allocated_bytes: 2 # Assumed.
call_us: 4 # Assumed.
launch_us: 2 # Assumed.
copy_us: 5 # Assumed.
wait_us: 3 # Assumed.
small_allocation_us: 10 # Assumed.
allocation_us: 300 # Assumed.
pinned_allocation_us: 1000 # Assumed.
l1_size: 98304
l2_share: 3145728 # Assumed.
