package wrap_test

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

// The test binary stands in for an agent when its first argument is puppetFlag.
const puppetFlag = "-puppet"

const (
	statusQuery  = "\x1b]7501;?\a"
	statusAnswer = "\x1b]7501;?\x1b\\"
	da1Query     = "\x1b[c"
	da1Reply     = "\x1b[?62c"
	// takeOver is how a full-screen agent starts. Real ones push the keyboard mode more than once.
	takeOver = "\x1b[>1u\x1b[?1049h\x1b[>1u\x1b[>7u\x1b[?25l\x1b[?1000;1006h\x1b[?2004h\x1b[?1004h\x1b[>4;2m"
	handBack = "\x1b[<2u\x1b[?1049l\x1b[<1u\x1b[?1000l\x1b[?1006l\x1b[?1004l\x1b[?2004l\x1b[>4m"
)

var puppets = map[string]func(args []string){
	"tui":      tui,
	"flood":    flood,
	"ask":      ask,
	"ask-deaf": askWithoutReading,
	"sizes":    sizes,
	"signals":  signals,
}

func puppet(name string, args ...string) []string {
	self, _ := os.Executable()
	return append([]string{self, puppetFlag, name}, args...)
}

func goRaw() (restore func()) {
	cooked, err := term.MakeRaw(0)
	if err != nil {
		panic(err)
	}
	return func() { _ = term.Restore(0, cooked) }
}

func atoi(text string) int {
	n, err := strconv.Atoi(text)
	if err != nil {
		panic(err)
	}
	return n
}

// tui names each key, and treats Ctrl-Z as the real agents do: it restores the terminal and stops its own group.
func tui([]string) {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	restore := goRaw()
	fmt.Printf("%sready %d\r\n", takeOver, os.Getpid())
	for key, resumes := make([]byte, 1), 0; ; {
		if n, _ := os.Stdin.Read(key); n == 0 || key[0] == 'q' {
			break
		}
		if key[0] != 0x1a {
			fmt.Printf("key %q\r\n", key)
			continue
		}
		fmt.Print(handBack + "\x1b[?25h")
		restore()
		_ = syscall.Kill(0, syscall.SIGTSTP)
		<-continued
		restore = goRaw()
		resumes++
		cols, rows, _ := term.GetSize(0)
		fmt.Printf("%sresume %d at %dx%d\r\n", takeOver, resumes, cols, rows)
	}
	fmt.Print(handBack + "\x1b[?25h")
	restore()
}

// noise is text, sequences and characters of every length.
func noise(seed uint64, size int) []byte {
	pieces := []string{"plain words ", "\r\n", "\x1b[38;2;1;2;3m", "\x1b[m", "é", "日本", "🙂", "\x1b]0;a title\a", "\x1b[2;3H", "\x00\x03\x1a\x13\x7f"}
	random := rand.New(rand.NewPCG(seed, seed))
	var all bytes.Buffer
	for all.Len() < size {
		all.WriteString(pieces[random.IntN(len(pieces))])
	}
	return all.Bytes()
}

// flood writes noise of one size while it keeps input of another in a file.
func flood(args []string) {
	goRaw()
	fmt.Print("ready")
	received := make(chan []byte)
	go func() {
		input := make([]byte, atoi(args[1]))
		_, _ = io.ReadFull(os.Stdin, input)
		received <- input
	}()
	_, _ = os.Stdout.Write(noise(1, atoi(args[0])))
	_ = os.WriteFile("input", <-received, 0o600)
}

// ask keeps what comes in reply to the status query, up to the reply to DA1.
func ask([]string) {
	goRaw()
	fmt.Print(statusQuery + da1Query)
	var input []byte
	for key := make([]byte, 1); !bytes.HasSuffix(input, []byte(da1Reply)); input = append(input, key[0]) {
		if n, _ := os.Stdin.Read(key); n == 0 {
			return
		}
	}
	_ = os.WriteFile("input", input, 0o600)
}

// askWithoutReading asks once its input is full, and then has much more to write.
func askWithoutReading([]string) {
	goRaw()
	fmt.Print("ready")
	for {
		if _, err := os.Stat("full"); err == nil {
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
	fmt.Print(statusQuery + strings.Repeat("x", 1<<20) + "written")
}

func sizes([]string) {
	resized := make(chan os.Signal, 1)
	signal.Notify(resized, syscall.SIGWINCH)
	for ; ; <-resized {
		size, err := unix.IoctlGetWinsize(0, unix.TIOCGWINSZ)
		if err != nil {
			return
		}
		fmt.Printf("\x1b[999;999H[%dx%d %dx%d]", size.Col, size.Row, size.Xpixel, size.Ypixel)
	}
}

func signals([]string) {
	caught := make(chan os.Signal, 8)
	signal.Notify(caught, forwarded...)
	fmt.Printf("ready %d\n", os.Getpid())
	for sig := range caught {
		fmt.Printf("[%s]", sig)
	}
}
