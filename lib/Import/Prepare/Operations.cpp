// Gives shader operations their names and their true effects.

#include "Operations.h"

#include "Import/Memory/Address.h"
#include "Import/Read/SourceError.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/Module.h"

namespace llvm::hlslres {

// A renamed function is "llvm.hlsl.NAME#ORIGINAL#", and LLVM numbers overloads
// after that. It lets only a function whose name starts with "llvm." take a
// DXIL handle.
constexpr StringLiteral prefix = "llvm.hlsl.";

/// Whether a part of an intrinsic's name spells an overloaded type.
static bool isTypeSuffix(StringRef part) {
  if (part == "tdx" || part == "tspirv" || part.starts_with("s_") ||
      part.starts_with("sl_"))
    return true;
  return part.size() > 1 && StringRef("vifpa").contains(part[0]) &&
         isDigit(part[1]) && !part.ends_with("packed");
}

static std::string dropTypeSuffixes(StringRef name) {
  size_t end = 0;
  while ((end = name.find('.', end + 1)) != StringRef::npos)
    if (isTypeSuffix(name.substr(end + 1).split('.').first))
      break;
  return name.take_front(end).str();
}

static std::string deriveName(StringRef name) {
  if (name.consume_front("llvm.spv."))
    return dropTypeSuffixes(name);
  if (name.consume_front("llvm.dx.")) {
    std::string base = dropTypeSuffixes(name);
    return base == "firstbituhigh" || base == "firstbitshigh"
               ? base + ".from.top"
               : base;
  }
  if (name == "__hlsl_wave_get_lane_index")
    return "wave.getlaneindex";
  if (name.starts_with("_Z20__spirv_SpecConstant"))
    return "spec.constant";
  // The prelude's functions are those of namespace hlslres.
  size_t length = 0;
  if (!name.consume_front("_ZN7hlslres") || name.consumeInteger(10, length))
    return "";
  name = name.take_front(length);
  name.consume_front("op_");
  std::string base = name.str();
  llvm::replace(base, '_', '.');
  return base;
}

static StringRef resolveSynonym(StringRef name) {
  return StringSwitch<StringRef>(name)
      .Case("resource.load.ms", "resource.load.level")
      // The names of LLVM 19 and of the way to 20.
      .Case("bufferUpdateCounter", "resource.updatecounter")
      .Case("handle.fromBinding", "resource.handlefrombinding")
      .Case("resource.loadchecked.typedbuffer", "resource.load.typedbuffer")
      .Case("typedBufferLoad", "resource.load.typedbuffer")
      .Case("typedBufferLoad.checkbit", "resource.load.typedbuffer")
      .Case("typedBufferStore", "resource.store.typedbuffer")
      // Where the triples differ, or the sign does not matter.
      .Case("subgroup.ballot", "wave.ballot")
      .Case("subgroup.local.invocation.id", "wave.getlaneindex")
      .Case("subgroup.prefix.bit.count", "wave.prefix.bit.count")
      .Case("subgroup.size", "wave.get.lane.count")
      .Case("wave.prefix.uproduct", "wave.prefix.product")
      .Case("wave.prefix.usum", "wave.prefix.sum")
      .Case("wave.reduce.usum", "wave.reduce.sum")
      .Case("wave.uproduct", "wave.product")
      // The prelude's.
      .Case("AllMemoryBarrier", "all.memory.barrier")
      .Case("AllMemoryBarrierWithGroupSync",
            "all.memory.barrier.with.group.sync")
      .Case("DeviceMemoryBarrier", "device.memory.barrier")
      .Case("DeviceMemoryBarrierWithGroupSync",
            "device.memory.barrier.with.group.sync")
      .Case("GroupMemoryBarrier", "group.memory.barrier")
      .Case("GroupMemoryBarrierWithGroupSync",
            "group.memory.barrier.with.group.sync")
      .Case("NonUniformResourceIndex", "resource.nonuniformindex")
      .Case("QuadReadAcrossDiagonal", "quad.read.across.diagonal")
      .Case("QuadReadAcrossX", "quad.read.across.x")
      .Case("QuadReadAcrossY", "quad.read.across.y")
      .Case("QuadReadLaneAt", "quad.readlane")
      .Case("WaveActiveAllEqual", "wave.all.equal")
      .Case("WaveActiveAllTrue", "wave.all")
      .Case("WaveActiveAnyTrue", "wave.any")
      .Case("WaveActiveBallot", "wave.ballot")
      .Case("WaveActiveBitAnd", "wave.reduce.and")
      .Case("WaveActiveBitOr", "wave.reduce.or")
      .Case("WaveActiveBitXor", "wave.reduce.xor")
      .Case("WaveActiveCountBits", "wave.active.countbits")
      .Case("WaveActiveProduct", "wave.product")
      .Case("WaveActiveSum", "wave.reduce.sum")
      .Case("WaveGetLaneCount", "wave.get.lane.count")
      .Case("WaveGetLaneIndex", "wave.getlaneindex")
      .Case("WaveIsFirstLane", "wave.is.first.lane")
      .Case("WavePrefixCountBits", "wave.prefix.bit.count")
      .Case("WavePrefixProduct", "wave.prefix.product")
      .Case("WavePrefixSum", "wave.prefix.sum")
      .Case("WaveReadLaneAt", "wave.readlane")
      .Case("WaveReadLaneFirst", "wave.readfirstlane")
      .Case("legacyf16tof32", "f16tof32")
      .Case("legacyf32tof16", "f32tof16")
      .Default(name);
}

bool isWaveOperation(StringRef name) {
  return (name.starts_with("wave.") && !name.starts_with("wave.get")) ||
         name.starts_with("quad.");
}

/// LLVM's inliner drops an unused call that has no effect, and the translation
/// skips such a call if it gives a pointer.
static void setEffects(Function &function, StringRef name) {
  // What may have effects must survive, if only to be reported as unknown.
  bool isDoubtful =
      function.getReturnType()->isVoidTy() ||
      (!name.starts_with("resource.handlefrom") &&
       any_of(function.args(),
              [](Argument &argument) {
                return argument.getType()->isPointerTy();
              })) ||
      (getOriginalName(function).starts_with("llvm.") &&
       !function.onlyReadsMemory() && !name.starts_with("resource.get") &&
       !name.contains("handlefrom") && !isWaveOperation(name));
  function.setAttributes({});
  function.setDoesNotThrow();
  function.setWillReturn();
  if (isDoubtful || name == "resource.updatecounter")
    return;
  if (name.starts_with("resource.load"))
    function.setOnlyReadsMemory();
  else
    function.setDoesNotAccessMemory();
}

void nameOperation(Function &function) {
  std::string name =
      function.isDeclaration() ? deriveName(function.getName()) : "";
  if (name.empty())
    return;
  function.setName(
      (prefix + resolveSynonym(name) + "#" + function.getName() + "#").str());
  function.setCallingConv(CallingConv::C);
  setEffects(function, getOperationName(&function));
  for (CallInst *call : getCalls(function)) {
    call->setAttributes({});
    call->setCallingConv(CallingConv::C);
  }
}

StringRef getOperationName(const Value *value) {
  if (auto *call = dyn_cast<CallInst>(value))
    value = call->getCalledFunction();
  if (!isa_and_present<Function>(value))
    return "";
  StringRef name = value->getName();
  return name.consume_front(prefix) ? name.split('#').first : "";
}

StringRef getOriginalName(const Function &function) {
  StringRef original = function.getName().split('#').second.split('#').first;
  return original.empty() ? function.getName() : original;
}

static bool fits(const CallBase &call, const Value *operand, char letter) {
  Type *type = operand->getType();
  switch (letter) {
  case 'T':
    return type == call.getType() &&
           (type->isFPOrFPVectorTy() || type->isIntOrIntVectorTy());
  case 'S':
    return type == call.getArgOperand(0)->getType();
  case 'h':
    return isHandle(type);
  case 'f':
    return type->isFPOrFPVectorTy();
  case 'n':
    return type->isIntOrIntVectorTy();
  case 'x':
    return type->isFPOrFPVectorTy() || type->isIntOrIntVectorTy();
  case 'F':
    return type->isFloatingPointTy();
  case 'i':
    return type->isIntegerTy(32);
  case 'b':
    return type->isIntegerTy(1);
  case 'c':
    return isa<ConstantInt>(operand) && type->isIntegerTy() &&
           type->getIntegerBitWidth() <= 32;
  case 'p':
    return type->isPointerTy();
  default:
    return true;
  }
}

bool hasSignature(const CallBase &call, StringRef signature) {
  return call.arg_size() == signature.size() &&
         all_of(zip(call.args(), signature), [&](auto pair) {
           return fits(call, std::get<0>(pair), std::get<1>(pair));
         });
}

CallInst *createOperation(IRBuilderBase &builder, StringRef name, Type *result,
                          ArrayRef<Value *> operands) {
  auto *type = FunctionType::get(
      result, map_to_vector(operands, [](Value *v) { return v->getType(); }),
      /*isVarArg=*/false);
  auto *function =
      cast<Function>(builder.GetInsertBlock()
                         ->getModule()
                         ->getOrInsertFunction(
                             (prefix + name + "#" + describe(type)).str(), type)
                         .getCallee());
  if (function->use_empty())
    setEffects(*function, name);
  return builder.CreateCall(type, function, operands);
}

void replaceCall(CallInst *call, Value *result) {
  call->replaceAllUsesWith(result);
  call->eraseFromParent();
}

SmallVector<CallInst *> getCalls(Function &function) {
  SmallVector<CallInst *> calls;
  for (User *user : function.materialized_users())
    if (auto *call = dyn_cast<CallInst>(user);
        call && call->getCalledFunction() == &function &&
        (calls.empty() || calls.back() != call))
      calls.push_back(call);
  return calls;
}

} // namespace llvm::hlslres
