# Definitions for bash, one a paragraph.
# shellcheck disable=SC2317,SC2329

# Wrapped: it stays exported.
claude() {
  if env | grep -q 'claude.*=() {'; then echo said:exported; fi
  command claude "$@"
}
export -f claude

# Left alone: it is read-only.
claude() { command claude "$@"; }
readonly -f claude

# Left alone: it asks for its own file.
claude() { command claude "${BASH_SOURCE[0]}"; }
