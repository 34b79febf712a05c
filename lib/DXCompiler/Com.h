// The part of COM that DXC's interfaces stand on.
//
// An interface is its table of virtual functions, so their order is fixed and
// there is no virtual destructor. Names do not matter, and follow our style.

#ifndef HLSLRES_LIB_DXCOMPILER_COM_H
#define HLSLRES_LIB_DXCOMPILER_COM_H

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace mlir::hlslres::dxc {

enum class Status : uint32_t {
  Ok = 0,
  False = 1,
  NotImplemented = 0x80004001,
  NoInterface = 0x80004002,
  NullPointer = 0x80004003,
  Failure = 0x80004005,
  NotReady = 0x8007139F,
  OutOfBounds = 0x8000000B,
  NoSuchClass = 0x80040154,
  FileNotFound = 0x80070002,
  InvalidArgument = 0x80070057,
  NotFound = 0x80070490,
  BadText = 0x80070459,
  BadContainer = 0x80AA000D,
  MissingPart = 0x80AA0012,
};

inline bool isFailure(Status status) { return int32_t(status) < 0; }

struct Guid {
  /// The last 16 digits are written as one number.
  constexpr Guid(uint32_t a, uint16_t b, uint16_t c, uint64_t last)
      : a(a), b(b), c(c), rest() {
    for (unsigned index = 0; index < 8; ++index)
      rest[index] = uint8_t(last >> (56 - 8 * index));
  }
  bool operator==(const Guid &other) const {
    return a == other.a && b == other.b && c == other.c &&
           std::equal(rest, rest + 8, other.rest);
  }

  uint32_t a;
  uint16_t b, c;
  uint8_t rest[8];
};

/// `ULONG`, which DXC's headers make this on every system.
using Count = unsigned long;

struct IUnknown {
  static constexpr Guid id{0, 0, 0, 0xC000000000000046};
  virtual Status queryInterface(const Guid &wanted, void **object) = 0;
  virtual Count addRef() = 0;
  virtual Count release() = 0;
};

/// Counts the references to an object, which starts with one. `Self` must be
/// final, and `Self::find` gives the interface with an id, or null.
template <typename Self, typename... Interfaces>
class Object : public Interfaces... {
public:
  Status queryInterface(const Guid &wanted, void **object) override {
    if (!object)
      return Status::NullPointer;
    *object = static_cast<Self *>(this)->find(wanted);
    if (!*object)
      return Status::NoInterface;
    addRef();
    return Status::Ok;
  }
  Count addRef() override { return ++references; }
  Count release() override {
    Count left = --references;
    if (left == 0)
      delete static_cast<Self *>(this);
    return left;
  }

  /// Gives the first reference to a caller who has asked for an interface.
  Status handOver(const Guid &wanted, void **object) {
    Status status = queryInterface(wanted, object);
    release();
    return status;
  }

  void *find(const Guid &wanted) { return findAmong<Interfaces...>(wanted); }

protected:
  /// The first stands for `IUnknown`.
  template <typename First, typename... Others>
  void *findAmong(const Guid &wanted) {
    void *found = nullptr;
    if (wanted == IUnknown::id || wanted == First::id)
      found = static_cast<First *>(this);
    ((found = wanted == Others::id ? static_cast<Others *>(this) : found), ...);
    return found;
  }

private:
  std::atomic<Count> references = 1;
};

/// Owns one reference.
template <typename T>
class Ref {
public:
  explicit Ref(T *adopted = nullptr) : pointer(adopted) {}
  Ref(Ref &&other) : pointer(other.take()) {}
  Ref &operator=(Ref other) {
    std::swap(pointer, other.pointer);
    return *this;
  }
  ~Ref() {
    if (pointer)
      pointer->release();
  }

  static Ref share(T *object) {
    if (object)
      object->addRef();
    return Ref(object);
  }
  /// Null unless `object` has this interface.
  static Ref query(IUnknown &object) {
    void *found = nullptr;
    return Ref(isFailure(object.queryInterface(T::id, &found))
                   ? nullptr
                   : static_cast<T *>(found));
  }

  T *get() const { return pointer; }
  T *operator->() const { return pointer; }
  explicit operator bool() const { return pointer; }
  T *take() { return std::exchange(pointer, nullptr); }

private:
  T *pointer;
};

/// Stores a result where the caller wants it.
template <typename T, typename Value>
Status give(T *place, Value value) {
  if (!place)
    return Status::NullPointer;
  *place = value;
  return Status::Ok;
}

/// The same for an object, which is null after a failure of this kind.
template <typename T, typename Own>
Status give(T **place, Ref<Own> object, Status ifNull = Status::Ok) {
  if (!place)
    return Status::NullPointer;
  *place = object.take();
  return *place ? Status::Ok : ifNull;
}

} // namespace mlir::hlslres::dxc

#endif // HLSLRES_LIB_DXCOMPILER_COM_H
