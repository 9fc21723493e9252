# What the tests of `extern` and of the hosts call, check types with and run in.
TEST_PACKAGES += libsqlite3-dev node-typescript chromium
