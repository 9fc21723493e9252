"""Usage: wasmtime_host.py PROGRAM.wasm [ARGS]. Does what `wasmtime --dir . PROGRAM.wasm ARGS` does."""

import sys

import wasmtime

system = wasmtime.WasiConfig()
system.argv = sys.argv[1:]
system.inherit_stdin()
system.inherit_stdout()
system.inherit_stderr()
system.preopen_dir(".", ".")

store = wasmtime.Store()
store.set_wasi(system)
linker = wasmtime.Linker(store.engine)
linker.define_wasi()
instance = linker.instantiate(store, wasmtime.Module.from_file(store.engine, sys.argv[1]))
try:
    instance.exports(store)["_start"](store)
except wasmtime.ExitTrap as stop:
    sys.exit(stop.code)
