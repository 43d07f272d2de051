package wrap

const hookMarker = "hook"
