"""The benchmarks behind docs/performance.md. They need Linux, for /proc and /dev/shm."""
