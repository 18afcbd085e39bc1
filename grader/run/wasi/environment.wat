;; Python reads these two settings only as it starts, which is during the build, and
;; componentize-py has no option for them. It does link any extension module that it finds, and
;; runs its constructor first. Without the seed, each build would order sets in its own way.
(module
  (@dylink.0 (mem-info (memory 30 0)) (needed "libc.so"))
  (import "env" "memory" (memory 0))
  (import "env" "__memory_base" (global $text i32))
  (import "env" "putenv" (func $putenv (param i32) (result i32)))
  (data (global.get $text) "PYTHONHASHSEED=0\00" "PYTHONUTF8=1\00")
  (func (export "__wasm_call_ctors")
    (drop (call $putenv (global.get $text)))
    (drop (call $putenv (i32.add (global.get $text) (i32.const 17))))))
