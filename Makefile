VERSION = 0.1.0
PREFIX ?= /usr/local
BUILD ?= build/release
PROGRAM ?= emine
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

MODULES = glib-2.0 ncursesw readline yaml-0.1 jansson gsl $(ARCHIVED_MODULES)
# The smaller libraries are linked statically where possible, since each shared library delays
# start-up. `make ARCHIVES=` links them all shared.
ARCHIVED_MODULES = minizip zlib expat libpng libjpeg chafa
ARCHIVES ?= $(wildcard $(foreach name,gsl yaml jansson csv minizip png16 z expat jpeg chafa,\
	$(shell $(CC) -print-file-name=lib$(name).a)))
WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
	-Wcast-qual -Wwrite-strings -Wformat=2 -Wvla -Wundef -Wno-missing-field-initializers
# Ubuntu 22.04 has this version.
GLIB_VERSION = -DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_72 \
	-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_72
# Contraction is off so that real-valued results are the same on every instruction set.
LANGUAGE = -std=c17 -D_GNU_SOURCE $(GLIB_VERSION) -DVERSION='"$(VERSION)"' -Isrc -I. -ffp-contract=off -fno-math-errno \
	$(patsubst -I%,-isystem %,$(filter -I%,$(MODULE_FLAGS)))
MODULE_FLAGS = $(eval MODULE_FLAGS := $$(shell $(PKG_CONFIG) --cflags $(MODULES)))$(MODULE_FLAGS)
LIBS = -Wl,--as-needed $(ARCHIVES) $(shell $(PKG_CONFIG) --libs $(MODULES)) -lcsv -lm -pthread

find = $(sort $(shell find $1 -type f -name '$2'))
COMMANDS := $(sort $(wildcard commands/*.c))
SOURCES := $(filter-out src/main.c,$(call find,src commands,*.c))
ASSETS := $(sort $(call find,themes samples,*) $(call find,src,*.yaml))
OBJECTS = $(SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/tables.o
LIBRARY = $(BUILD)/libemine.a

MANUAL = man/emine.1 man/emine-formats.5 man/emine-methods.7
INSTALLED = bin/emine share/bash-completion/completions/emine \
	$(foreach page,$(notdir $(MANUAL)),share/man/man$(subst .,,$(suffix $(page)))/$(page))

ifeq ($(MAKELEVEL)$(filter clean,$(MAKECMDGOALS)),0)
MAKEFLAGS += -j$(shell getconf _NPROCESSORS_ONLN) --no-print-directory
endif

.PHONY: all deps run install uninstall dist clean FORCE
.DELETE_ON_ERROR:
.SECONDARY:

all: $(PROGRAM) man/emine.1

deps:
	@sh src/deps.sh install $(MAKECMDGOALS)

# Everything that is compiled waits for this, and so for `deps` when that is asked for.
build/libraries.ok: | $(filter deps,$(MAKECMDGOALS))
	@CC='$(CC)' CPPFLAGS='$(CPPFLAGS)' PKG_CONFIG='$(PKG_CONFIG)' sh src/deps.sh check
	@mkdir -p $(@D) && touch $@

run: all
	@$(abspath $(PROGRAM)) --interactive -c 'sample; emine'

$(PROGRAM): $(BUILD)/src/main.o $(LIBRARY)
$(BUILD)/generate: $(BUILD)/man/generate.o $(LIBRARY)
$(PROGRAM) $(BUILD)/generate:
	@echo "LINK $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

man/emine.1: man/emine.1.in $(BUILD)/generate
	@$(BUILD)/generate <$< >$@

$(LIBRARY): $(OBJECTS)
	@rm -f $@
	@$(AR) qcsT $@ $^

$(BUILD)/%.o: %.c | build/libraries.ok
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# Rewritten only when a command or an asset comes, goes or changes size.
$(BUILD)/tables.c: FORCE
	@mkdir -p $(@D)
	@sh src/tables.sh $(COMMANDS) $(ASSETS) >$@.new
	@cmp -s $@.new $@ && rm $@.new || mv $@.new $@

$(BUILD)/tables.o: $(BUILD)/tables.c $(ASSETS) | build/libraries.ok
	@$(CC) $(LANGUAGE) $(CPPFLAGS) $(CFLAGS) -c -o $@ $<

install: all
	install -D $(PROGRAM) "$(DESTDIR)$(PREFIX)/bin/emine"
	install -D -m 644 src/shell/emine.bash "$(DESTDIR)$(PREFIX)/share/bash-completion/completions/emine"
	for page in $(MANUAL); do \
		install -D -m 644 -t "$(DESTDIR)$(PREFIX)/share/man/man$${page##*.}" $$page || exit 1; \
	done

uninstall:
	rm -f $(INSTALLED:%="$(DESTDIR)$(PREFIX)/%")

dist:
	tar -czf emine-$(VERSION).tar.gz --transform 's,^,emine-$(VERSION)/,' --sort=name \
		--owner=0 --group=0 --exclude=__pycache__ --exclude=man/emine.1 \
		Makefile README.md CHANGELOG.md LICENSE .ci .clang-format .clang-tidy .gitignore \
		commands man samples src tests themes

clean:
	rm -rf build emine emine-static emine-*.tar.gz man/emine.1

include $(wildcard tests/*.mk tests/*/*.mk src/*.mk)
-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)
