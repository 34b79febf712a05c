// The steps that bring clang's LLVM IR into the form that is translated.
// ReadInput.cpp and Import.cpp put them in order.

#ifndef HLSLRES_LIB_IMPORT_STEPS_H
#define HLSLRES_LIB_IMPORT_STEPS_H

#include "Import/Read/SourceError.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace llvm::hlslres {

/// Rewrites the text of clang 23 so that LLVM 22 reads it with the same
/// meaning. Lines keep their numbers. Returns nothing for any other text.
std::optional<std::string> adaptClang23Text(StringRef text);

/// The same for the literals and flags alone, in text of any version.
std::string adaptClang23Code(StringRef text);

/// Refuses the structs whose layout adaptClang23Text does not preserve.
Error checkClang23Layout(StructType *type, const DataLayout &layout);

struct Input {
  std::unique_ptr<Module> module;
  /// What convergence tokens said: the header of the loop around each call,
  /// and around each loop. The module no longer has any.
  DenseMap<CallInst *, BasicBlock *> loopHeaders;
  DenseMap<BasicBlock *, BasicBlock *> outerHeaders;
  bool hadTokens = false;
  bool isFromClang22 = false;
};

/// Refuses what would make LLVM's parser run out of stack or memory, or crash.
Error checkText(StringRef text, StringRef file);

/// Before parsing, adds a placeholder for each shader intrinsic that `text`
/// does not declare. Afterwards, replaces them by what their calls need.
SmallVector<GlobalVariable *> reserveIntrinsics(StringRef text, Module &module);
Error declareIntrinsics(ArrayRef<GlobalVariable *> placeholders);

/// Parses and verifies. Without debug info, instructions get the IR's lines.
/// Unless it is empty, `triple` stands for the module's own.
Expected<Input> readInput(MemoryBufferRef buffer, StringRef triple,
                          LLVMContext &context);

constexpr unsigned maxLanes = 4096;

/// Refuses types that are too deep or too large to work with.
Error checkTypes(Module &module, bool hasClang23Layout);

void removeConvergenceTokens(Input &input);

bool hasEntryPoint(const Module &module);

/// In a module without an entry point, makes one of the function `name`, or of
/// the one that the triple implies. A compute shader has one thread by default.
void completeEntryPoints(Module &module, StringRef name);

/// Of the entry point `name`, or else of all, which must agree.
Expected<bool> areEntryPointsOptNone(const Module &module, StringRef name);

/// Gives older calls that make handles today's operands.
void upgradeHandleCalls(Module &module);

/// Keeps a wave operation before a `break` or `return` inside its loop.
void guardConvergence(Input &input, bool isOptimized);

/// Turns the prelude's and clang's `Interlocked` calls, and the locks around
/// local statics, into instructions.
Error rewriteAtomics(Module &module, bool isOptimized);

/// Turns the intrinsics that load, store or update a resource's element into
/// instructions, and a structured buffer's constant stride into a question to
/// the target.
void rewriteBufferCalls(Module &module, bool isOptimized);

/// Corrects clang 22's casts to a smaller matrix, in unoptimised IR.
Error repairMatrixTruncation(Module &module);

/// As DXC does, gives `atan2` of two literals C's value, not HLSL's.
void foldLiteralAtan2(Module &module);

/// Makes a true lane of a comparison 1 rather than -1, and every word but 0
/// true.
void repairBoolCasts(Module &module);

/// Gives each bool of a variable the word that is accessed.
void widenBools(Module &module);

/// Gives each lane of a stage's vector of bools a word.
void widenStageBools(Module &module);

/// Lets a global struct be copied with its resources, in unoptimised IR.
Error repairResourceStructs(Module &module);

/// Gives each cbuffer member's global the type that it has in its buffer.
Error retypeConstantBufferMembers(Module &module);

/// Makes clang 22's accesses to structs in a cbuffer name the member that the
/// source meant. Optimised IR has lost that, and is refused.
Error repairClang22Members(Module &module, bool isOptimized);

/// Whether locals are already in registers and calls already inlined.
bool isOptimized(Module &module);

/// By name, the order in which the entry point's code first steps the counter
/// of a RWStructuredBuffer or copies the buffer.
StringMap<uint32_t> rankCounterMentions(Module &module, StringRef entryPoint);

/// Between these two, no step of LLVM's can find undefined behaviour in the
/// function's arithmetic.
void addShields(Function &function);
void removeShields(Module &module);

/// Returns the entry points, or all that a library exports and the functions
/// that stay calls there. Every other function is inlined into these and
/// erased.
Expected<SmallVector<Function *>> inlineIntoRoots(Module &module,
                                                  StringRef entryPoint);

/// On the DXIL triple, clang 22 counts four lanes for each vector of three in
/// an array that it copies, and so overwrites what follows.
void shortenClang22Copies(Function &function);

/// Makes the loops in which clang copies arrays count in 32 bits.
void narrowCopyLoops(Function &function);

/// Replaces memcpy, memmove and memset by accesses to whole members.
Error expandCopies(Function &function);

/// Puts the locals that are only loaded and stored whole into registers. No
/// variable of hlslres can hold a pointer, and bindings must be constants.
void promoteScalars(Function &function);

/// Turns into LLVM's own operations the prelude's names for them, and the calls
/// of C's library that the optimiser makes, such as `tanf` for a sine over a
/// cosine.
void replaceLibraryCalls(Module &module);

/// Replaces phis and selects of pointers by choices of indices and handles, and
/// by branches around the accesses.
Error removePointerChoices(Function &function);

/// Gives the counters of each type of buffer a choice and an update of their
/// own.
void splitCounterChoices(Function &function);

/// For both of those: returns a copy that runs in place of `original` where
/// `condition` holds.
Instruction *branchOnCopy(Value *condition, Instruction *original);

/// Makes clang 23's flat loads of a constant buffer's matrix skip the padding.
Error repairPaddedMatrices(Function &function, bool isOptimized);

} // namespace llvm::hlslres

#endif // HLSLRES_LIB_IMPORT_STEPS_H
