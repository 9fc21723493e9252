# `make package` writes a tarball and a Debian package in target/package/.
PACKAGE_FOLDER := target/package

.PHONY: package test-package

package: build
	@scripts/install-packages dpkg-dev
	rm -rf $(PACKAGE_FOLDER)
	scripts/package $(PATC) $(PACKAGE_FOLDER)

# It shares the Wine prefix of the other tests.
test-package: package test-packages
	mkdir -p target/tmp
	WINEPREFIX="$${WINEPREFIX:-$(CURDIR)/target/tmp/wine}" scripts/try-tarball $(PACKAGE_FOLDER)/*.tar.gz
