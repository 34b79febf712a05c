// The columns of the table of dx.op calls.

#ifndef HLSLRES_DIALECT_DXIL_OPBASE_TD
#define HLSLRES_DIALECT_DXIL_OPBASE_TD

include "HLSLRes/Dialect/DXIL/Dialect.td"
include "HLSLRes/Dialect/DXIL/Interfaces.td"
include "HLSLRes/Dialect/HLSLRes/Identity.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class DXIL_Struct<string name> : Type<
    CPred<"::mlir::hlslres::dxil::isStruct($_self, \"" # name # "\")">,
    "dx.types." # name>;

def DXIL_Handle : DXIL_Struct<"Handle">;
def DXIL_ResRet : DXIL_Struct<"ResRet">;
def DXIL_Scalar : AnyTypeOf<[I1, I16, I32, I64, F16, F32, F64]>;

// The LLVM attribute of the function, and what MLIR may assume of a call.
class DXIL_Behaviour<string llvmAttribute, list<Trait> opTraits> {
  string attribute = llvmAttribute;
  list<Trait> traits = opTraits;
}
def DXIL_Lanes : Resource<"::mlir::hlslres::ActiveLanes">;
defvar DXIL_ReadLanes = MemoryEffects<[MemRead<DXIL_Lanes>]>;

def DXIL_Pure : DXIL_Behaviour<"ReadNone", [Pure]>;
def DXIL_ReadsConstant : DXIL_Behaviour<"ReadOnly", [NoMemoryEffect]>;
def DXIL_Reads : DXIL_Behaviour<"ReadOnly", [MemoryEffects<[MemRead]>]>;
def DXIL_Writes : DXIL_Behaviour<"None", [MemoryEffects<[MemRead, MemWrite]>]>;
def DXIL_Waits
    : DXIL_Behaviour<"NoDuplicate", [MemoryEffects<[MemRead, MemWrite]>]>;
def DXIL_Derives : DXIL_Behaviour<"ReadNone", [DXIL_ReadLanes]>;
def DXIL_Samples : DXIL_Behaviour<"ReadOnly", [DXIL_ReadLanes]>;
def DXIL_Exchanges : DXIL_Behaviour<"None", [DXIL_ReadLanes]>;

def DXIL_Ends : DXIL_Behaviour<"NoReturn", [MemoryEffects<[MemRead, MemWrite]>]>;

// Sets of stages, with a bit for each ShaderKind. That of the library stands for
// its exported functions, and the last one for the nodes of work graphs.
class DXIL_Stages<list<int> kinds> {
  int mask = !foldl(0, kinds, all, kind, !or(all, !shl(1, kind)));
}
defvar DXIL_InPixel = DXIL_Stages<[0]>.mask;
defvar DXIL_InVertex = DXIL_Stages<[1]>.mask;
defvar DXIL_InGeometry = DXIL_Stages<[2]>.mask;
defvar DXIL_InHull = DXIL_Stages<[3]>.mask;
defvar DXIL_InDomain = DXIL_Stages<[4]>.mask;
defvar DXIL_InLibrary = DXIL_Stages<[6]>.mask;
defvar DXIL_InMesh = DXIL_Stages<[13]>.mask;
defvar DXIL_InAmplification = DXIL_Stages<[14]>.mask;
defvar DXIL_InGroups = DXIL_Stages<[5, 13, 14, 15]>.mask;
defvar DXIL_InQuads = !or(DXIL_InGroups, DXIL_InPixel, DXIL_InLibrary);

// The arguments of a call, with an identity if it depends on other lanes.
class DXIL_Arguments<dag operands, DXIL_Behaviour behaviour> {
  dag arguments = !if(!or(!eq(behaviour, DXIL_Waits), !eq(behaviour, DXIL_Derives),
                          !eq(behaviour, DXIL_Samples), !eq(behaviour, DXIL_Exchanges)),
                      HLSLRes_Unique<operands>.arguments, operands);
}

class DXIL_Op<string mnemonic, int opcode, string opClass,
              DXIL_Behaviour behaviour, list<Trait> traits = []>
    : Op<DXIL_Dialect, mnemonic,
         traits # behaviour.traits # [DXIL_IntrinsicOpInterface]> {
  // The suffixes that the function's name may have, and the operand whose type
  // chooses one. -1 is the result, or its first member. "struct" takes the name of
  // the struct that a pointer leads to.
  string overloads = "";
  int overloadOperand = -1;
  // The minor shader model that the operation needs, and that to which a driver
  // can translate it from a library.
  int minor = 0;
  int libraryMinor = minor;
  int stages = 0xFFFF;
  // Whether it takes derivatives, which thread groups have from model 6.6 on.
  bit derives = 0;
  // The signature whose element, row and column its first operands are.
  string signature = "None";
  // The shader flag that each call sets.
  string flag = "None";
  // What the call does to the resource of its first operand.
  string access = "None";
  // The first texel offset and their number, and the operand that clamps LOD.
  int firstOffset = 0;
  int numOffsets = 0;
  int clampOperand = -1;

  let assemblyFormat = "operands attr-dict `:` functional-type(operands, results)";
  let extraClassDeclaration = [{
    static const IntrinsicInfo &getInfo();
    ::mlir::Type getOverload() { return getOverloadOf(*this, getInfo()); }
  }];
  let extraClassDefinition = [{
    const IntrinsicInfo &$cppClass::getInfo() {
      static constexpr IntrinsicInfo info{}] # !interleave([
        !cast<string>(opcode), "\"" # opClass # "\"",
        "FunctionAttribute::" # behaviour.attribute, "\"" # overloads # "\"",
        !cast<string>(overloadOperand),
        !cast<string>(minor), !cast<string>(libraryMinor), !cast<string>(stages),
        !cast<string>(derives), "SignatureKind::" # signature,
        "ShaderFlags::" # flag, "Access::" # access, !cast<string>(firstOffset),
        !cast<string>(numOffsets), !cast<string>(clampOperand)], ", ") # [{};
      return info;
    }
    ::llvm::LogicalResult $cppClass::verify() {
      return verifyOverload(*this, getInfo());
    }
  }];
  let hasVerifier = 1;
}

#endif // HLSLRES_DIALECT_DXIL_OPBASE_TD
