package control

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"aw/cmd/internal/dev/termtest"
	"aw/emit"

	"github.com/creack/pty"
)

func startAsker(t *testing.T) (*termtest.Home, *termtest.Asker, *termtest.Terminal) {
	t.Parallel()
	home := termtest.NewHome(t)
	asker := home.NewAsker("a")
	term := home.Start(asker.Argv...)
	asker.WaitFor(emit.Idle, "")
	return home, asker, term
}

func TestAnswerSaysYesNoOrANumber(t *testing.T) {
	home, asker, _ := startAsker(t)
	expect(t, home.Run("aw", "answer", "a", "yes"), 5, "asks nothing")
	for _, word := range []string{"yes", "NO", "2"} {
		episode := asker.Ask("make " + word)
		expect(t, home.Run("aw", "answer", "a", "7"), 5, "takes yes, no, 1, 2, 3")
		expect(t, home.Run("aw", "answer", "a", "always"), 2, "no answer")
		expect(t, home.Run("aw", "answer", "a", word, "--episode", ""), 2, "is empty")
		expect(t, home.Run("aw", "answer", "a", word, "--episode", episode), 0)
		if now := decode[listed](t, home.Run("aw", "get", "a", "--json")); now.State == emit.Waiting {
			t.Errorf("it exited 0 while the agent was %+v", now)
		}
		expect(t, home.Run("aw", "answer", "a", word, "--episode", episode), 5, "has closed")
	}
	asker.WaitForLog("once make yes", "no make NO", "always make 2")
}

func TestAnAnswerReachesNoOtherDialog(t *testing.T) {
	home, asker, term := startAsker(t)
	seen := asker.Ask("ls")
	asker.Order("ask rm -r src")
	term.WaitFor("rm -r src")
	expect(t, home.Run("aw", "answer", "a", "yes", "--episode", seen), 5, "another dialog")

	seen = asker.WaitFor(emit.Waiting, "rm -r src").Episode
	asker.Order("queue rm -r docs")
	term.Resize(pty.Winsize{Cols: 60, Rows: 20})
	expect(t, home.Run("aw", "answer", "a", "no", "--episode", seen), 0)
	expect(t, home.Run("aw", "answer", "a", "yes", "--episode", seen), 5, "another dialog")

	seen = asker.WaitFor(emit.Waiting, "rm -r docs").Episode
	term.Type("x")
	asker.WaitForLog("no rm -r src", "stray x")
	expect(t, home.Run("aw", "answer", "a", "yes", "--episode", seen), 5, "a key has been pressed")
	expect(t, home.Run("aw", "answer", "a", "yes"), 5, "a key has been pressed")
	asker.WaitForLog("no rm -r src", "stray x")
}

func TestOfManyAnswersAtOnceOneIsSent(t *testing.T) {
	home, asker, _ := startAsker(t)
	seen := asker.Ask("first")
	asker.Order("queue second")
	codes := make([]int, 8)
	var answering sync.WaitGroup
	for i := range codes {
		answering.Go(func() { codes[i] = home.Run("aw", "answer", "a", "yes", "--episode", seen).Code })
	}
	answering.Wait()
	if slices.Sort(codes); !slices.Equal(codes, []int{0, 5, 5, 5, 5, 5, 5, 5}) {
		t.Errorf("the exit codes are %v", codes)
	}
	asker.WaitFor(emit.Waiting, "second")
	asker.WaitForLog("once first")
}

// aw holds an answer until the dialog has stood for a moment, so the other dialog is made to come around then.
func TestAnAnswerRacesWithTheNextDialog(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			home, asker, _ := startAsker(t)
			random := rand.New(rand.NewPCG(seed, 1))
			for round := range 6 {
				harmless, other := fmt.Sprint("ls ", round), fmt.Sprint("rm ", round)
				swapped := make(chan struct{})
				time.AfterFunc(time.Duration(560+random.IntN(100))*time.Millisecond, func() {
					asker.Order("ask " + other)
					close(swapped)
				})
				asker.Order("ask " + harmless)
				seen := asker.WaitFor(emit.Waiting, fmt.Sprint(" ", round))
				code := 5
				if seen.Message == harmless {
					code = home.Run("aw", "answer", "a", "yes", "--episode", seen.Episode).Code
				}
				<-swapped
				asker.WaitFor(emit.Waiting, other)
				log := asker.Log()
				if strings.Contains(log, "rm") || code == 5 && strings.Contains(log, harmless) {
					t.Fatalf("exit code %d, and the keys did:\n%s", code, log)
				}
				asker.Order("work")
				asker.WaitFor(emit.Working, "")
			}
		})
	}
}

func TestAnAnswerThatIsNotReadIsTakenBack(t *testing.T) {
	home, asker, _ := startAsker(t)
	asker.Order("deaf")
	expect(t, home.Run("aw", "answer", "a", "yes", "--episode", asker.Ask("make")), 5, "does not read")
}

func TestAnswerAndInterruptNeedKeysInTheRules(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	term := startAgent(home, "--name", "a")
	term.Type("ask\r")
	term.WaitForVar("aw_state", "waiting")
	expect(t, home.Run("aw", "answer", "a", "yes"), 5, "[[answer]]")
	expect(t, home.Run("aw", "interrupt", "a"), 5, "keys.interrupt")
	term.Type("mine\r")
	waitForFile(t, home, "answers", "mine\n")

	term.Type("run aw answer a yes\r")
	term.WaitFor("cannot answer its own dialog")
}

func TestInterruptStopsOnlyATurn(t *testing.T) {
	home, asker, _ := startAsker(t)
	expect(t, home.Run("aw", "interrupt", "a"), 5, "no turn to stop")
	asker.Ask("make")
	expect(t, home.Run("aw", "interrupt", "a"), 5, "answer no")
	expect(t, home.Run("aw", "answer", "a", "yes"), 0)
	asker.WaitFor(emit.Working, "")
	expect(t, home.Run("aw", "interrupt", "a"), 0)
	if now := decode[listed](t, home.Run("aw", "get", "a", "--json")); now.State != emit.Idle {
		t.Errorf("after the interrupt it is %+v", now)
	}
	asker.WaitForLog("once make", "interrupt")
}
