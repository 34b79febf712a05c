"""Run with `lit test -Dbuild=FOLDER`, and HLSLRes' tools on PATH."""
import os

import lit.formats

config = globals()["config"]
build = os.path.abspath(globals()["lit_config"].params["build"])

config.name = "Tally"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(build, "test")
config.environment["PATH"] = build + os.pathsep + os.environ["PATH"]
config.environment.update({name: value for name, value in os.environ.items() if name.startswith("VK_")})
config.substitutions.append(("%{plugin}", f"--load-dialect-plugin={build}/TallyPlugin.so"))
