"""Configures lit. Optional tools become features, so their tests show as unsupported."""
import glob
import os
import shutil
import subprocess
import sys

import lit.formats

config = globals()["config"]

config.name = "HLSLRes"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir", ".ll", ".hlsl", ".test"]
config.excludes = ["Inputs", "Tools"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.build_dir, "test")

environment = config.environment
environment["PATH"] = os.pathsep.join(
    [os.path.join(config.build_dir, "bin"), config.llvm_tools_dir, os.environ["PATH"]])
environment["PYTHONDONTWRITEBYTECODE"] = "1"
for name in ("GALLIVM_PERF", "HOME", "XDG_CACHE_HOME"):
    if name in os.environ:
        environment[name] = os.environ[name]

if dxv := os.environ.get("DXV"):
    config.available_features.add("dxv")
if dxc := os.environ.get("DXC"):
    config.available_features.add("dxc")
if clang23 := os.environ.get("CLANG23") or shutil.which("clang-23"):
    config.available_features.add("clang23")
drivers = sorted(glob.glob("/usr/share/vulkan/icd.d/lvp_icd*.json"))
if lavapipe := os.environ.get("LAVAPIPE_ICD") or next(iter(drivers), None):
    config.available_features.add("lavapipe")
    environment.update(VK_ICD_FILENAMES=lavapipe, VK_DRIVER_FILES=lavapipe,
                       NODEVICE_SELECT="1", MESA_SHADER_CACHE_DISABLE="true")

# vkd3d and cooperative matrices need more of Vulkan than Debian 12's lavapipe has.
newer_drivers = glob.glob(os.path.join(config.build_dir, "conda/share/vulkan/icd.d/lvp_icd*.json"))
if newer_drivers:
    on_newer = "env VK_ICD_FILENAMES={0} VK_DRIVER_FILES={0}".format(newer_drivers[0])
    config.available_features.add("newer-lavapipe")
    config.substitutions.append(("%{on-newer-lavapipe}", on_newer))
    if config.vkd3d:
        config.available_features.add("vkd3d")
        config.substitutions.append(("%{vkd3d-run}", on_newer + " hlslres-vkd3d-run"))

# Python cannot load a sanitized library.
if not config.sanitizers and subprocess.run([config.numpy_python, "-c", "import numpy"]).returncode == 0:
    config.available_features.add("python-package")
    config.substitutions.append(("%{python-with-package}", "env PYTHONPATH={}/lib/python3/dist-packages {}"
                                 .format(config.build_dir, config.numpy_python)))

if config.sanitizers:
    config.available_features.add("sanitizers")
    # LLVM's libraries are built without it, and use the same inline allocators.
    environment["ASAN_OPTIONS"] = "allow_user_poisoning=0"

config.substitutions += [
    ("%{dxv}", dxv or "false"),
    ("%{dxc}", dxc or "false"),
    ("%{clang23}", clang23 or "false"),
    ("%{spirv-val}", os.environ.get("SPIRV_VAL", "spirv-val")),
    ("%{python}", sys.executable),
    ("%{cmake}", config.cmake),
    ("%{source}", config.source_dir),
    ("%{build}", config.build_dir),
    ("%{mlir-runner}", "mlir-runner --entry-point-result=void --shared-libs={0}/lib/libhlslres-vulkan-runtime.so,"
     "{1}/libmlir_runner_utils.so,{1}/libmlir_c_runner_utils.so"
     .format(config.build_dir, os.path.join(config.llvm_tools_dir, "../lib"))),
]
