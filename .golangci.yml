version: "2"
run:
  allow-parallel-runners: true
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, unconvert]
  exclusions:
    presets: [std-error-handling]
  settings:
    misspell:
      mode: restricted
formatters:
  enable: [gofmt]
