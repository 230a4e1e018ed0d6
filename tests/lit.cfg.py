# Runs the same files as `go test ./tests` under LLVM's own lit. The hlsl-* tools, FileCheck,
# not, count and split-file come from PATH.
import atexit
import os
import shutil
import tempfile

import lit.formats

config.name = "hlslpipe"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".ir", ".hlsl", ".fx", ".test"]
config.excludes = ["Inputs", "internal", "testdata"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = tempfile.mkdtemp(prefix="hlslpipe-lit")
config.environment["GOTRACEBACK"] = "single"
atexit.register(shutil.rmtree, config.test_exec_root, ignore_errors=True)
