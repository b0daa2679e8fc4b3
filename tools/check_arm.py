"""Compile every kernel for 64-bit Arm, on any machine: python tools/check_arm.py"""

import os
import tempfile
from typing import Any
from unittest.mock import patch


def main() -> None:
    import llvmlite.binding as llvm
    from numba.core.codegen import CPUCodeLibrary

    from wordkin.server.warmup import warm_up

    # Making machine code rewrites a module for this processor, so each is copied just before that.
    finish, modules = CPUCodeLibrary._finalize_final_module, {}

    def copy_and_finish(library: Any) -> None:
        modules[library.name] = str(library._final_module)
        finish(library)

    with patch.object(CPUCodeLibrary, "_finalize_final_module", copy_and_finish):
        warm_up()
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple("aarch64-unknown-linux-gnu").create_target_machine(features="+neon")
    for name, code in modules.items():
        # Numba links its own reference counting in ready-made; on Arm it would bring that processor's.
        module = llvm.parse_assembly(
            code.replace("@llvm.x86.atomic.sub.cc", "@count_down").replace("i32 immarg)\n", "i32)\n")
        )
        module.triple, module.data_layout = machine.triple, str(machine.target_data)
        lines = machine.emit_assembly(module).splitlines()
        if "<64 x" in code and name.isidentifier() and not name.startswith("_"):
            print(f"{name}: {sum('.8h' in line or '.4s' in line for line in lines)} NEON instructions")
    print(f"All {len(modules)} modules compile for Arm.")


if __name__ == "__main__":
    # Nothing may come from the cache, or be particular to this processor.
    with tempfile.TemporaryDirectory() as cache:
        os.environ.update(WORDKIN_CACHE=cache, NUMBA_CPU_NAME="generic", NUMBA_CPU_FEATURES="")
        main()
