package relay

// shedStartUpPages has nothing to do: macOS does not count a program's unchanged pages in its footprint.
func shedStartUpPages() {}
