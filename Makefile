GO ?= go
FUZZTIME ?= 30s
export CGO_ENABLED = 0

# The latest tag with the commits since, or in an untagged clone the last commit's time and hash.
ifndef VERSION
VERSION := $(or \
	$(shell git describe --tags --match 'v[0-9]*' 2>/dev/null | sed 's/^v//; s/-\([0-9]*\)-g/+\1.g/'), \
	$(shell TZ=UTC git log -1 --date=format-local:%Y%m%d%H%M%S --format=0.0.0-%cd.g%h 2>/dev/null), \
	0.0.0-dev)
endif

# The first of these whose bin folder is on the PATH and can be written to.
ifndef PREFIX
PREFIX := $(shell for prefix in /usr/local "$$HOME/.local" "$$HOME" "$$HOME/go" /opt/homebrew; do \
	echo ":$$PATH:" | grep -qF ":$$prefix/bin:" || continue; \
	if [ -w "$$prefix/bin" ] || { [ ! -e "$$prefix/bin" ] && [ -w "$$prefix" ]; }; then echo "$$prefix"; exit; fi; \
	done; if [ -w /usr/local/bin ]; then echo /usr/local; else echo "$$HOME/.local"; fi)
endif
BINDIR = $(DESTDIR)$(PREFIX)/bin
DATADIR = $(DESTDIR)$(if $(filter $(HOME) $(HOME)/go,$(PREFIX)),$(HOME)/.local,$(PREFIX))/share

.PHONY: build install uninstall test test-wezterm bench fuzz lint demo dist clean

build:
	$(GO) build -trimpath -ldflags '-s -w -X main.version=$(VERSION)' -o bin/aw ./cmd/aw

install_generated = umask 022; mkdir -p "$(DATADIR)/$(dir $2)" && bin/aw gen $1 >"$(DATADIR)/$2"

# Under sudo, Go is often not on the PATH: then this installs what `make` has built.
install: $(if $(shell command -v $(GO)),build)
	@test -x bin/aw || { echo 'Go is not on the PATH and nothing is built: run make first, as a user who has Go.' >&2; exit 1; }
	umask 022; mkdir -p "$(BINDIR)"
	install -m 755 bin/aw "$(BINDIR)/aw"
	@$(call install_generated,man,man/man1/aw.1)
	@$(call install_generated,completion bash,bash-completion/completions/aw)
	@$(call install_generated,completion fish,fish/vendor_completions.d/aw.fish)
	@$(call install_generated,completion zsh,zsh/site-functions/_aw)
	@[ -n "$(DESTDIR)" ] || echo ":$$PATH:" | grep -qF ":$(BINDIR):" || \
		echo 'aw is installed, but its folder is not on your PATH. Add it: export PATH="$(BINDIR):$$PATH"'

uninstall:
	rm -f "$(BINDIR)/aw" "$(DATADIR)/man/man1/aw.1" "$(DATADIR)/bash-completion/completions/aw" \
		"$(DATADIR)/fish/vendor_completions.d/aw.fish" "$(DATADIR)/zsh/site-functions/_aw"

test:
	$(GO) run ./cmd/internal/dev/testrun -count=1 -timeout=30m ./...

test-wezterm:
	@command -v wezterm >/dev/null || { echo 'make test-wezterm drives a real WezTerm: put wezterm on the PATH.' >&2; exit 1; }
	AW_TEST_NO_SKIP=1 $(GO) test -count=1 -timeout=30m -tags wezterm ./cmd/e2e/wezterm
	AW_TEST_NO_SKIP=1 $(GO) test -count=1 -tags wezterm -run RunningWezTerm ./cmd/e2e/setup

bench:
	$(GO) run ./cmd/internal/dev/bench

fuzz:
	GO=$(GO) bash .ci/fuzz $(FUZZTIME)

lint: build
	bash .ci/lint

demo: build
	@$(GO) run -trimpath ./cmd/internal/dev/demo bin/aw testdata/recordings

dist:
	$(GO) run ./cmd/internal/dev/dist $(VERSION)

clean:
	rm -rf bin dist
