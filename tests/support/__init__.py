"""What tests and benchmarks share: real servers, databases and brokers, and sample tables."""
