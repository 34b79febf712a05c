// The kinds of shader that `-T` can name.

#ifndef HLSLRES_LIB_FRONTEND_LEX_PROFILES_H
#define HLSLRES_LIB_FRONTEND_LEX_PROFILES_H

#include "HLSLRes/Frontend/Frontend.h"

namespace mlir::hlslres::frontend {

struct Profile {
  /// None for a library.
  std::optional<Stage> stage;
  StringLiteral prefix;
  /// Direct3D's number for the kind.
  unsigned number;
};

constexpr Profile profiles[] = {
    {Stage::Pixel, "ps", 0},    {Stage::Vertex, "vs", 1},
    {Stage::Geometry, "gs", 2}, {Stage::Hull, "hs", 3},
    {Stage::Domain, "ds", 4},   {Stage::Compute, "cs", 5},
    {Stage::Mesh, "ms", 13},    {Stage::Amplification, "as", 14},
    {std::nullopt, "lib", 6}};

/// A stage without a profile of its own is compiled in a library.
inline const Profile &getProfile(std::optional<Stage> stage) {
  return *llvm::find_if(profiles, [&](const Profile &profile) {
    return profile.stage == stage || !profile.stage;
  });
}

} // namespace mlir::hlslres::frontend

#endif // HLSLRES_LIB_FRONTEND_LEX_PROFILES_H
