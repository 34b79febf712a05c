#include "Values.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/raw_ostream.h"

#include <cmath>
#include <cstring>

using namespace llvm;
using namespace runner;

static const fltSemantics &getSemantics(unsigned bits) {
  return bits == 16   ? APFloat::IEEEhalf()
         : bits == 32 ? APFloat::IEEEsingle()
                      : APFloat::IEEEdouble();
}

std::optional<Scalar> Scalar::fromName(StringRef name) {
  Scalar scalar;
  if (name.consume_front("unorm"))
    scalar.kind = Unorm;
  else if (name.consume_front("i"))
    scalar.kind = Signed;
  else if (name.consume_front("f"))
    scalar.kind = Float;
  else if (!name.consume_front("u"))
    return std::nullopt;
  if (name.getAsInteger(10, scalar.bits) || !isPowerOf2_32(scalar.bits) ||
      scalar.bits < (scalar.kind == Float ? 16 : 8) || scalar.bits > 64)
    return std::nullopt;
  return scalar;
}

double Scalar::toDouble(uint64_t value) const {
  switch (kind) {
  case Unsigned:
    return double(value);
  case Signed:
    return double(SignExtend64(value, bits));
  case Unorm:
    return double(value) / double(maxUIntN(bits));
  case Float:
    if (bits == 32)
      return bit_cast<float>(uint32_t(value));
    return APFloat(getSemantics(bits), APInt(bits, value)).convertToDouble();
  }
  llvm_unreachable("unknown kind of scalar");
}

uint64_t Scalar::fromDouble(double value) const {
  if (kind == Unorm)
    return std::llrint(std::fmin(std::fmax(value, 0), 1) * maxUIntN(bits));
  if (kind != Float)
    return uint64_t(std::llrint(value)) & maxUIntN(bits);
  if (bits == 32)
    return bit_cast<uint32_t>(float(value));
  APFloat number(value);
  bool inexact;
  number.convert(getSemantics(bits), APFloat::rmNearestTiesToEven, &inexact);
  return number.bitcastToAPInt().getZExtValue();
}

std::optional<uint64_t> Scalar::parse(StringRef text) const {
  if (kind == Float && !text.starts_with("0x")) {
    double number;
    if (text.getAsDouble(number))
      return std::nullopt;
    return fromDouble(number);
  }
  if (uint64_t number; !text.getAsInteger(0, number) && isUIntN(bits, number))
    return number;
  if (int64_t number; !text.getAsInteger(0, number) && isIntN(bits, number))
    return uint64_t(number) & maxUIntN(bits);
  return std::nullopt;
}

std::string Scalar::print(uint64_t value) const {
  if (kind == Signed)
    return std::to_string(SignExtend64(value, bits));
  if (kind != Float)
    return std::to_string(value);
  std::string text;
  raw_string_ostream(text) << format("%.*g", bits == 64 ? 17 : 9,
                                     toDouble(value));
  return text;
}

uint64_t Scalar::load(const char *address) const {
  uint64_t value = 0;
  std::memcpy(&value, address, getBytes());
  return value;
}

void Scalar::store(char *address, uint64_t value) const {
  std::memcpy(address, &value, getBytes());
}

std::optional<Format> Format::fromName(StringRef name) {
  if (name == "depth")
    return Format{{Scalar::Float, 32}, 1, true};
  auto [element, count] = name.split('x');
  std::optional<Scalar> scalar = Scalar::fromName(element);
  unsigned channels = 1;
  if (!scalar || (!count.empty() && count.getAsInteger(10, channels)) ||
      channels < 1 || channels > 4)
    return std::nullopt;
  return Format{*scalar, channels};
}
