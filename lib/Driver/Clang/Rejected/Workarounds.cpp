// Chooses workarounds by clang's errors.

#include "Driver/Clang/ClangMessages.h"
#include "Rejected.h"

using namespace mlir;
using namespace mlir::hlslres;

bool Workarounds::learnFrom(StringRef errors, StringRef clang) {
  bool hasLearnt = false;
  auto mentions = [&](ArrayRef<StringRef> phrases) {
    return llvm::any_of(phrases, [&](StringRef phrase) {
      return errors.contains_insensitive(phrase);
    });
  };
  auto turnOn = [&](bool &workaround, bool isNeeded) {
    hasLearnt |= isNeeded && !workaround;
    workaround |= isNeeded;
  };
  turnOn(hidesTargets, mentions({"attribute 'SV_Target"}));
  turnOn(hidesThreadIds, mentions({"'SV_DispatchThreadID' only applies",
                                   "'SV_GroupID' only applies",
                                   "'SV_GroupThreadID' only applies"}));
  turnOn(completesBuffers, mentions({"Buffer' requires template arguments"}));
  turnOn(namesStructs, mentions({"its type does not have linkage"}));
  turnOn(replacesResources,
         !replacesResources &&
             mentions({"Texture", "ByteAddressBuffer", "member function"}) &&
             findClangVersion(askClangVersion(clang)) > oldestClang);
  return hasLearnt;
}
