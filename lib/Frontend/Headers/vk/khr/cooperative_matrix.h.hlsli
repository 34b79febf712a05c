// Matrices that the lanes of a wave hold together: SPV_KHR_cooperative_matrix, under the names that DXC gives it.
#pragma once
#include <type_traits>
#include <vk/spirv.h>

// The compiler expands this one, since its operand is a type.
template <typename Matrix> uint __builtin_spv_CooperativeMatrixLengthKHR();

namespace vk {
namespace khr {
namespace detail {

enum Kind { Unsigned, Signed, Real };
template <typename Scalar> struct KindOf {
  static const Kind value = Scalar(1) / Scalar(2) != Scalar(0) ? Real : hlsl::is_signed<Scalar>::value ? Signed : Unsigned;
};

template <uint Opcode, typename Result, typename A> [[vk::ext_instruction(Opcode)]] Result run(A a);
template <uint Opcode, typename Result, typename A, typename B> [[vk::ext_instruction(Opcode)]] Result run(A a, B b);

// The compiler's integers have no sign in SPIR-V, but Mesa converts a matrix by the sign of its type.
template <typename Scalar, bool HasSign = KindOf<Scalar>::value == Signed> struct Component {
  typedef Scalar Type;
  static Type wrap(Scalar value) { return value; }
  static Scalar unwrap(Type value) { return value; }
};
template <typename Scalar> struct Component<Scalar, true> {
  typedef vk::SpirvOpaqueType</*OpTypeInt*/ 21, vk::Literal<vk::integral_constant<uint, 8 * sizeof(Scalar)> >,
                              vk::Literal<vk::integral_constant<uint, 1> > > Type;
  static Type wrap(Scalar value) { return run</*OpBitcast*/ 124, Type>(value); }
  static Scalar unwrap(Type value) { return run</*OpBitcast*/ 124, Scalar>(value); }
};

// The instruction that converts a matrix's components.
template <typename From, typename To> struct Conversion {
  static const Kind from = KindOf<From>::value, to = KindOf<To>::value;
  static const uint opcode = from == Real && to != Real ? (to == Signed ? /*OpConvertFToS*/ 110 : /*OpConvertFToU*/ 109)
                           : from != Real && to == Real ? (from == Signed ? /*OpConvertSToF*/ 111 : /*OpConvertUToF*/ 112)
                           : sizeof(From) == sizeof(To) ? (from == to ? /*OpCopyObject*/ 83 : /*OpBitcast*/ 124)
                           : from == Real               ? /*OpFConvert*/ 115
                           : from == Signed             ? /*OpSConvert*/ 114
                                                        : /*OpUConvert*/ 113;
};

template <typename Scalar, typename Matrix> [[vk::ext_instruction(/*OpAccessChain*/ 65)]]
vk::SpirvOpaqueType</*OpTypePointer*/ 32, vk::Literal<vk::integral_constant<uint, /*Function*/ 7> >, Scalar>
pointAt([[vk::ext_reference]] Matrix matrix, uint index);
template <typename Pointer, typename Scalar> [[vk::ext_instruction(/*OpStore*/ 62)]] void put(Pointer place, Scalar value);

template <typename Matrix, typename Element> [[vk::ext_instruction(/*OpCooperativeMatrixLoadKHR*/ 4457)]]
Matrix load([[vk::ext_reference]] Element first, uint layout, uint stride, [[vk::ext_literal]] uint access);
template <typename Matrix, typename Element> [[vk::ext_instruction(4457)]]
Matrix load([[vk::ext_reference]] Element first, uint layout, uint stride, [[vk::ext_literal]] uint access, uint scope);
template <typename Matrix, typename Pointer> [[vk::ext_instruction(4457)]]
Matrix loadAt(Pointer first, uint layout, uint stride, [[vk::ext_literal]] uint access, uint scope);

template <typename Element, typename Matrix> [[vk::ext_instruction(/*OpCooperativeMatrixStoreKHR*/ 4458)]]
void store([[vk::ext_reference]] Element first, Matrix matrix, uint layout, uint stride, [[vk::ext_literal]] uint access);
template <typename Element, typename Matrix> [[vk::ext_instruction(4458)]]
void store([[vk::ext_reference]] Element first, Matrix matrix, uint layout, uint stride, [[vk::ext_literal]] uint access,
           uint scope);
template <typename Pointer, typename Matrix> [[vk::ext_instruction(4458)]]
void storeAt(Pointer first, Matrix matrix, uint layout, uint stride, [[vk::ext_literal]] uint access, uint scope);

template <typename Left, typename Right, typename Sum> [[vk::ext_instruction(/*OpCooperativeMatrixMulAddKHR*/ 4459)]]
Sum multiplyAdd(Left left, Right right, Sum sum, [[vk::ext_literal]] uint flags);

// A barrier orders only the accesses that are shared.
static const uint ordered = MemoryAccessNonPrivatePointerMask;
static const uint fetching = ordered | MemoryAccessMakePointerVisibleMask;
static const uint publishing = ordered | MemoryAccessMakePointerAvailableMask;

} // namespace detail

template <typename Scalar, Scope Holders, uint Rows, uint Columns, CooperativeMatrixUse Use> struct CooperativeMatrix {
  using Component = detail::Component<Scalar>;
  using Stored = typename Component::Type;
  using SpirvMatrixType =
      vk::SpirvOpaqueType</*OpTypeCooperativeMatrixKHR*/ 4456, Stored, vk::integral_constant<uint, Holders>,
                          vk::integral_constant<uint, Rows>, vk::integral_constant<uint, Columns>, vk::integral_constant<uint, Use> >;
  [[vk::ext_capability(/*CooperativeMatrixKHR*/ 6022), vk::ext_capability(/*VulkanMemoryModel*/ 5345)]]
  SpirvMatrixType _matrix;

  static const bool isReal = detail::KindOf<Scalar>::value == detail::Real;
  static const bool hasSignedIntegerComponentType = detail::KindOf<Scalar>::value == detail::Signed;
  // Says of all four matrices of a product that they have a sign.
  static const uint signFlags = hasSignedIntegerComponentType ? 15 : 0;

  static CooperativeMatrix of(SpirvMatrixType value) {
    CooperativeMatrix made;
    made._matrix = value;
    return made;
  }

  static CooperativeMatrix Splat(Scalar value) {
    return of(detail::run</*OpCompositeConstruct*/ 80, SpirvMatrixType>(Component::wrap(value)));
  }

  // The elements that this lane holds.
  static uint GetLength() { return __builtin_spv_CooperativeMatrixLengthKHR<SpirvMatrixType>(); }
  Scalar Get(uint index) {
    SpirvMatrixType own = _matrix;
    return Component::unwrap(detail::run</*OpLoad*/ 61, Stored>(detail::pointAt<Stored>(own, index)));
  }
  void Set(Scalar value, uint index) {
    SpirvMatrixType own = _matrix;
    detail::put(detail::pointAt<Stored>(own, index), Component::wrap(value));
    _matrix = own;
  }

  template <typename Other> CooperativeMatrix<Other, Holders, Rows, Columns, Use> cast() {
    typedef CooperativeMatrix<Other, Holders, Rows, Columns, Use> Result;
    return Result::of(detail::run<detail::Conversion<Scalar, Other>::opcode, typename Result::SpirvMatrixType>(_matrix));
  }

  // Each instruction for floats has the opcode after its twin for integers.
  template <uint Opcode, typename Operand> CooperativeMatrix with(Operand operand) {
    return of(detail::run<Opcode, SpirvMatrixType>(_matrix, operand));
  }
  CooperativeMatrix negate() { return of(detail::run</*OpSNegate*/ 126 + isReal, SpirvMatrixType>(_matrix)); }
  CooperativeMatrix operator+(CooperativeMatrix other) { return with</*OpIAdd*/ 128 + isReal>(other._matrix); }
  CooperativeMatrix operator-(CooperativeMatrix other) { return with</*OpISub*/ 130 + isReal>(other._matrix); }
  CooperativeMatrix operator*(CooperativeMatrix other) { return with</*OpIMul*/ 132 + isReal>(other._matrix); }
  CooperativeMatrix operator/(CooperativeMatrix other) {
    return with</*OpUDiv*/ 134 + detail::KindOf<Scalar>::value>(other._matrix);
  }
  CooperativeMatrix operator*(Scalar factor) { return with</*OpMatrixTimesScalar*/ 143>(Component::wrap(factor)); }

  template <uint Access, CooperativeMatrixLayout Layout, typename Element>
  static CooperativeMatrix Load(StructuredBuffer<Element> buffer, uint index, uint stride) {
    return of(detail::load<SpirvMatrixType>(buffer[index], Layout, stride, Access));
  }
  template <uint Access, CooperativeMatrixLayout Layout, typename Element>
  static CooperativeMatrix Load(RWStructuredBuffer<Element> buffer, uint index, uint stride) {
    return of(detail::load<SpirvMatrixType>(buffer[index], Layout, stride, Access | detail::ordered));
  }
  template <uint Access, CooperativeMatrixLayout Layout, typename Element>
  static CooperativeMatrix CoherentLoad(RWStructuredBuffer<Element> buffer, uint index, uint stride) {
    return of(detail::load<SpirvMatrixType>(buffer[index], Layout, stride, Access | detail::fetching, ScopeQueueFamily));
  }
  template <uint Access, CooperativeMatrixLayout Layout, typename Element>
  static CooperativeMatrix Load(WorkgroupSpirvPointer<Element> first, uint stride) {
    return of(detail::loadAt<SpirvMatrixType>(first, Layout, stride, Access | detail::fetching, ScopeWorkgroup));
  }

  template <uint Access, CooperativeMatrixLayout Layout, typename Element>
  void Store(RWStructuredBuffer<Element> buffer, uint index, uint stride) {
    detail::store(buffer[index], _matrix, Layout, stride, Access | detail::ordered);
  }
  template <uint Access, CooperativeMatrixLayout Layout, typename Element>
  void CoherentStore(RWStructuredBuffer<Element> buffer, uint index, uint stride) {
    detail::store(buffer[index], _matrix, Layout, stride, Access | detail::publishing, ScopeQueueFamily);
  }
  template <uint Access, CooperativeMatrixLayout Layout, typename Element>
  void Store(WorkgroupSpirvPointer<Element> first, uint stride) {
    detail::storeAt(first, _matrix, Layout, stride, Access | detail::publishing, ScopeWorkgroup);
  }

  // The same without flags of access.
  template <CooperativeMatrixLayout Layout, typename Buffer>
  static CooperativeMatrix Load(Buffer buffer, uint index, uint stride) { return Load<0, Layout>(buffer, index, stride); }
  template <CooperativeMatrixLayout Layout, typename Buffer>
  static CooperativeMatrix CoherentLoad(Buffer buffer, uint index, uint stride) {
    return CoherentLoad<0, Layout>(buffer, index, stride);
  }
  template <CooperativeMatrixLayout Layout, typename Pointer>
  static CooperativeMatrix Load(Pointer first, uint stride) { return Load<0, Layout>(first, stride); }
  template <CooperativeMatrixLayout Layout, typename Buffer>
  void Store(Buffer buffer, uint index, uint stride) { Store<0, Layout>(buffer, index, stride); }
  template <CooperativeMatrixLayout Layout, typename Buffer>
  void CoherentStore(Buffer buffer, uint index, uint stride) { CoherentStore<0, Layout>(buffer, index, stride); }
  template <CooperativeMatrixLayout Layout, typename Pointer>
  void Store(Pointer first, uint stride) { Store<0, Layout>(first, stride); }
};

template <typename Scalar, Scope Holders, uint Rows, uint Columns>
using CooperativeMatrixA = CooperativeMatrix<Scalar, Holders, Rows, Columns, CooperativeMatrixUseMatrixAKHR>;
template <typename Scalar, Scope Holders, uint Rows, uint Columns>
using CooperativeMatrixB = CooperativeMatrix<Scalar, Holders, Rows, Columns, CooperativeMatrixUseMatrixBKHR>;
template <typename Scalar, Scope Holders, uint Rows, uint Columns>
using CooperativeMatrixAccumulator = CooperativeMatrix<Scalar, Holders, Rows, Columns, CooperativeMatrixUseMatrixAccumulatorKHR>;

template <typename Scalar, Scope Holders, uint Rows, uint Columns, uint Depth>
CooperativeMatrixAccumulator<Scalar, Holders, Rows, Columns>
cooperativeMatrixMultiplyAdd(CooperativeMatrixA<Scalar, Holders, Rows, Depth> left,
                             CooperativeMatrixB<Scalar, Holders, Depth, Columns> right,
                             CooperativeMatrixAccumulator<Scalar, Holders, Rows, Columns> sum) {
  typedef CooperativeMatrixAccumulator<Scalar, Holders, Rows, Columns> Sum;
  return Sum::of(detail::multiplyAdd(left._matrix, right._matrix, sum._matrix, Sum::signFlags));
}

template <typename Scalar, Scope Holders, uint Rows, uint Columns, uint Depth>
CooperativeMatrixAccumulator<Scalar, Holders, Rows, Columns>
cooperativeMatrixSaturatingMultiplyAdd(CooperativeMatrixA<Scalar, Holders, Rows, Depth> left,
                                       CooperativeMatrixB<Scalar, Holders, Depth, Columns> right,
                                       CooperativeMatrixAccumulator<Scalar, Holders, Rows, Columns> sum) {
  typedef CooperativeMatrixAccumulator<Scalar, Holders, Rows, Columns> Sum;
  return Sum::of(detail::multiplyAdd(left._matrix, right._matrix, sum._matrix,
                                     Sum::signFlags | CooperativeMatrixOperandsSaturatingAccumulationKHRMask));
}

} // namespace khr
} // namespace vk
