# What the tests of `extern` call, and the browser that the example page runs in.
TEST_PACKAGES += libsqlite3-dev chromium
