// What the tables of flags are made of.

#ifndef HLSLRES_LIB_DRIVER_COMMANDLINE_SETTERS_H
#define HLSLRES_LIB_DRIVER_COMMANDLINE_SETTERS_H

#include "Flags.h"

namespace mlir::hlslres {

using Values = ArrayRef<StringRef>;

/// A flag that cannot fail; `set` takes the options and any value.
template <typename Setter>
auto always(Setter set) {
  return [set](Options &options, Values values) {
    if constexpr (std::is_invocable_v<Setter, Options &>)
      set(options);
    else
      set(options, values.front().str());
    return llvm::Error::success();
  };
}

/// Turns a field on, sets it to the flag's value, or appends that.
template <typename T, typename Group>
auto store(T Group::*field) {
  return [field](Options &options, Values values) {
    T &own = std::get<Group &>(
                 std::tie(options, options.frontEnd, options.container)).*
             field;
    if constexpr (std::is_same_v<T, bool>)
      own = true;
    else if constexpr (std::is_same_v<T, std::string>)
      own = values.front();
    else
      own.push_back(values.front().str());
    return llvm::Error::success();
  };
}

} // namespace mlir::hlslres

#endif // HLSLRES_LIB_DRIVER_COMMANDLINE_SETTERS_H
