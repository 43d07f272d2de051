"""The parts of kitty's watcher, which `aw gen kitty` joins into one file."""
