// The hlslres dialect.

#ifndef HLSLRES_DIALECT_HLSLRES_DIALECT_TD
#define HLSLRES_DIALECT_HLSLRES_DIALECT_TD

include "mlir/IR/OpBase.td"

def HLSLRes_Dialect : Dialect {
  let name = "hlslres";
  let cppNamespace = "::mlir::hlslres";
  let summary = "HLSL resources and the shader operations around them";
  let description = [{
    `hlslres` says what HLSL says about a shader's resources and knows no
    target. Arithmetic and control flow come from `func`, `cf`, `scf`, `arith`,
    `math`, `vector` and `ub`.

    A value is a scalar, a vector, a resource handle or a reference to a
    variable. Structs, arrays and matrices exist only in memory, where an access
    names a root and a path of indices. Integers are signless, indices are
    unsigned `i32`, and memory holds a `bool` as `i32`.

    Float arithmetic without fast-math flags is HLSL's `precise`. Nothing is
    undefined but a value: a division by zero, a conversion out of range, an
    oversized shift and `ub.poison` each give some number, and take no other
    code with them.

    A wave, quad, derivative or barrier operation equals no other operation, so
    no pass can merge two of them, or two blocks that hold them.

    | Attribute | On | Meaning |
    |---|---|---|
    | `hlslres.link_name` | A function | Its name in a Direct3D library |
    | `hlslres.by_value` | A parameter that refers to a matrix | A library passes the matrix itself |
    | `hlslres.result` | A parameter that is a reference | It takes the function's result |
    | `hlslres.declaration` | A resource | What the source says of it beyond its type |
    | `hlslres.source_name` | A stage variable or a specialization constant | Its semantic or its name as written, which SPIR-V keeps |
    | `hlslres.signed` | A specialization constant | Its type has a sign |
    | `hlslres.decorations` | A resource, global, stage variable or `hlslres.spirv.instruction` | SPIR-V decorations: `array<i32>` of a number and literals, or a list of a number and constants or strings |
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::ub::UBDialect"];
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
  let hasConstantMaterializer = 1;
  let hasOperationAttrVerify = 1;
  let hasRegionArgAttrVerify = 1;
  let hasCanonicalizer = 1;
  let extraClassDeclaration = [{
    /// The module attribute that holds a ProfileAttr.
    static constexpr ::llvm::StringLiteral profileAttrName = "hlslres.profile";
    /// These hold a BranchHintAttr and a LoopHintAttr.
    static constexpr ::llvm::StringLiteral branchHintAttrName =
        "hlslres.branch_hint";
    static constexpr ::llvm::StringLiteral loopHintAttrName = "hlslres.loop_hint";
    static constexpr ::llvm::StringLiteral linkNameAttrName = "hlslres.link_name";
    static constexpr ::llvm::StringLiteral byValueAttrName = "hlslres.by_value";
    static constexpr ::llvm::StringLiteral resultAttrName = "hlslres.result";
    static constexpr ::llvm::StringLiteral decorationsAttrName =
        "hlslres.decorations";
    static constexpr ::llvm::StringLiteral declarationAttrName =
        "hlslres.declaration";
    static constexpr ::llvm::StringLiteral sourceNameAttrName =
        "hlslres.source_name";
    static constexpr ::llvm::StringLiteral signedAttrName = "hlslres.signed";

    /// Makes the set's labelled patterns available one by one in this context.
    void addPatternSet(PatternSet set) { patternSets.push_back(std::move(set)); }
    ::llvm::ArrayRef<PatternSet> getPatternSets() const { return patternSets; }
    PatternCache &getPatternCache() { return patternCache; }

  private:
    void registerAttributes();
    void registerTypes();
    void registerBytecodeVersion();

    std::vector<PatternSet> patternSets;
    PatternCache patternCache;

  public:
  }];
}

#endif // HLSLRES_DIALECT_HLSLRES_DIALECT_TD
