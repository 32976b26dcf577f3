"""The benchmark behind scripts/bench/gate."""
