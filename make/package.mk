# `make package` writes a tarball and a Debian package in target/package/.
PACKAGE_FOLDER := target/package

.PHONY: package test-package

package: build
	@scripts/install-packages dpkg-dev
	rm -rf $(PACKAGE_FOLDER)
	scripts/package $(PATC) $(PACKAGE_FOLDER)

test-package: package test-packages
	mkdir -p target/tmp
	scripts/try-tarball $(PACKAGE_FOLDER)/*.tar.gz
