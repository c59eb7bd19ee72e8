LINT_VERSION := v2.16.0
LINT := bin/golangci-lint-$(LINT_VERSION)/golangci-lint
CLANG_FORMAT ?= clang-format-19
FUZZTIME ?= 10m
SEED ?= 0
PROGRAMS ?= 200000
NATIVE ?= 5000
# By default most of the time would go to minimizing inputs that do not fail.
FUZZ := -run '^$$' -fuzztime $(FUZZTIME) -fuzzminimizetime 10x -fuzz
TEMPLATES ?= 1000
NODE_MODULES := tests/markup/node_modules
TAILWIND := tests/components/oracle/node_modules/.package-lock.json
LAYOUTS ?= 3000
TUTORIALS := examples/tutorial
TUTORIAL_PACKAGES := ./language/... ./pass/... ./domain/...

.PHONY: build dist tools lint test test-install test-go test-typescript conformance bench tailwind-table \
	fuzz fuzz-parsers fuzz-markup fuzz-layout fuzz-graphics

build:
	go build -o bin/morphc ./cmd/morphc

# Here a missing tool fails a test. Under a plain `go test` it only skips it.
test: lint
	MORPHC_REQUIRE_TOOLS=1 go test -timeout 30m ./...
	MORPHC_REQUIRE_TOOLS=1 go -C $(TUTORIALS) test $(TUTORIAL_PACKAGES)

tools: $(LINT) $(TAILWIND) $(NODE_MODULES)/.package-lock.json
	scripts/install-tools

$(NODE_MODULES)/.package-lock.json: tests/markup/package-lock.json
	scripts/install-tools
	cd tests/markup && npm ci --loglevel=error

$(LINT):
	GOBIN="$(abspath $(dir $@))" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

lint: tools
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "run gofmt on: $$unformatted"; exit 1; }
	go vet ./...
	$(LINT) run
	go -C $(TUTORIALS) vet $(TUTORIAL_PACKAGES)
	cd $(TUTORIALS) && $(abspath $(LINT)) run $(TUTORIAL_PACKAGES)
	$(NODE_MODULES)/.bin/tsc -p tests/markup
	$(NODE_MODULES)/.bin/tsc -p morphs/js
	$(NODE_MODULES)/.bin/tsc -p morphs/ui
	$(NODE_MODULES)/.bin/tsc -p examples/typescript
	find backend examples morphs tests/components tests/outside -type f \( -name '*.cpp' -o -name '*.h' \) | xargs $(CLANG_FORMAT) --dry-run --Werror

bench: $(NODE_MODULES)/.package-lock.json
	scripts/install-tools
	go run ./bench $(SECTIONS)

fuzz:
	scripts/install-tools
	MORPHC_REQUIRE_TOOLS=1 go test ./tests/fuzz -v -timeout 0 -run 'PassesKeep|HostsAgree' -seed $(SEED) -programs $(PROGRAMS) -native $(NATIVE)

fuzz-parsers:
	go test ./frontend/morph/syntax $(FUZZ) FuzzLexer
	go test ./frontend/morph/syntax $(FUZZ) FuzzParser
	go test ./frontend/morph/check $(FUZZ) FuzzCheck
	go test ./nir/text $(FUZZ) FuzzParse
	go test ./frontend/markup $(FUZZ) FuzzParse
	go test ./frontend/css $(FUZZ) FuzzParse

fuzz-markup: tools
	MORPHC_REQUIRE_TOOLS=1 go test ./tests/markup -timeout 0 -run Generated -seed $(SEED) -templates $(TEMPLATES)
	go test ./morphs/markup $(FUZZ) FuzzCompile

$(TAILWIND): tests/components/oracle/package-lock.json
	scripts/install-tools
	cd tests/components/oracle && npm ci --loglevel=error

tailwind-table: $(TAILWIND)
	node tests/components/oracle/table.js > morphs/ui/internal/tailwind/table.json

fuzz-layout: tools
	MORPHC_REQUIRE_TOOLS=1 go test ./tests/components -v -run RandomLayouts -seed $(SEED) -layouts $(LAYOUTS)

dist:
	scripts/dist

# Each of these builds morphc afresh.
test-install: tools
	MORPHC_REQUIRE_TOOLS=1 go test ./tests/outside -run Install -install

fuzz-graphics:
	MORPHC_CXXFLAGS="-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all" \
		go test ./tests/graphics -count=1 -timeout 60m -fuzz-runs 3000000

# The run tests of GOROOT/test. It resumes where it stopped; TESTS='^chan/ map' names a subset.
conformance:
	scripts/install-tools
	go run ./tests/golang/conformance $(foreach pattern,$(TESTS),'$(pattern)')

# The programs of tests/golang, all at -O2 on both hosts, and gofmt on all of net/http.
test-go:
	MORPHC_REQUIRE_TOOLS=1 go test -timeout 30m ./tests/golang -thorough

test-typescript: tools
	MORPHC_REQUIRE_TOOLS=1 go test ./tests/js -timeout 0 -run EachProgram -each
