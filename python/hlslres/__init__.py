"""Compiles HLSL and MLIR for Vulkan and Direct3D 12, and launches kernels on NumPy arrays."""
from .diagnostics import CompileError, Diagnostic, Error, LaunchError
from .passes import apply_pattern, run_pipeline
from .shader import Shader, compile

__all__ = ["CompileError", "Diagnostic", "Error", "LaunchError", "Shader", "apply_pattern", "compile", "run_pipeline"]
