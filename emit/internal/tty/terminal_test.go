package tty

import (
	"flag"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"aw/emit/internal/protocol"
)

// Property tests are seeded, unless -rapid.seed says otherwise.
func init() { _ = flag.Set("rapid.seed", "1") }

func TestAWriteIsCutOnlyBetweenSequences(t *testing.T) {
	const limit = 700
	rapid.Check(t, func(t *rapid.T) {
		var vars []protocol.Var
		for _, size := range rapid.SliceOfN(rapid.IntRange(0, limit), 1, 6).Draw(t, "sizes") {
			vars = append(vars, protocol.Var{Name: "a", Value: strings.Repeat("x", size)})
		}
		for rest := protocol.EncodeBothWays(vars); len(rest) > 0; {
			piece := string(firstPiece(rest, limit))
			rest = rest[len(piece):]
			sets, _, hasPassthrough := strings.Cut(piece, "\x1bPtmux;")
			sequences := strings.Count(sets, "\a")
			if hasPassthrough {
				sequences++
			}
			if hasPassthrough && len(rest) > 0 || !hasPassthrough && !strings.HasSuffix(piece, "\a") || len(piece) > limit && sequences > 1 {
				t.Fatalf("a piece is %q", piece)
			}
		}
	})
}
