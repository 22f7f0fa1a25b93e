# Installing, and the tarball and the Debian package. The Makefile includes this.

PREFIX ?= /usr/local
# zsh, fish and dash leave the ~ of PREFIX=~/.local as it is, and in quotes it would name a new folder.
with_home = $(if $(filter ~ ~/%,$(firstword $1)),$(HOME)$(patsubst ~%,%,$1),$1)
ROOT = $(call with_home,$(DESTDIR))$(call with_home,$(PREFIX))
SHARE = $(ROOT)/share
RELEASE_DIR ?= .
DOCS := README.md LICENSE $(shell find docs -type f)
# Debian's zsh looks here under /usr, and in site-functions under /usr/local.
ZSH_FOLDER ?= site-functions

INSTALLED_man = $(SHARE)/man/man1/benchbook.1
INSTALLED_bash = $(SHARE)/bash-completion/completions/benchbook
INSTALLED_zsh = $(SHARE)/zsh/$(ZSH_FOLDER)/_benchbook
INSTALLED_fish = $(SHARE)/fish/vendor_completions.d/benchbook.fish
REFERENCES := man bash zsh fish

.PHONY: install uninstall dist deb

all: $(REFERENCES:%=$(BUILD)/reference.%)

# The old one is root's, if `sudo make install` made it.
$(BUILD)/reference.%: $(BUILD)/benchbook
	@rm -f $@
	@$< reference $* > $@

install: all
	install -D -m 755 $(BUILD)/benchbook "$(ROOT)/bin/benchbook"
	@$(foreach kind,$(REFERENCES),install -D -m 644 $(BUILD)/reference.$(kind) "$(INSTALLED_$(kind))" &&) true
	@for file in $(DOCS); do install -D -m 644 $$file "$(SHARE)/doc/benchbook/$$file" || exit; done

uninstall:
	rm -f "$(ROOT)/bin/benchbook" $(foreach kind,$(REFERENCES),"$(INSTALLED_$(kind))")
	rm -rf "$(SHARE)/doc/benchbook"

dist:
	packaging/dist.sh $(VERSION) "$(call with_home,$(RELEASE_DIR))"

deb: all
	$(call install_missing,dpkg-dev)
	rm -rf $(BUILD)/deb
	@$(MAKE) install DESTDIR=$(BUILD)/deb/debian/benchbook PREFIX=/usr ZSH_FOLDER=vendor-completions
	packaging/deb.sh $(VERSION) $(BUILD)/deb "$(call with_home,$(RELEASE_DIR))"
