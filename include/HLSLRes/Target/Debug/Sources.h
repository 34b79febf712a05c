// What debug information holds besides the code's locations.

#ifndef HLSLRES_TARGET_DEBUG_SOURCES_H
#define HLSLRES_TARGET_DEBUG_SOURCES_H

#include <string>
#include <vector>

namespace mlir::hlslres {

struct DebugSources {
  struct File {
    std::string name, text;
  };
  /// A flag without its dash, and its values.
  struct Argument {
    std::string name;
    std::vector<std::string> values;
  };

  /// The input comes first.
  std::vector<File> files;
  std::vector<Argument> arguments;

  /// The arguments as the words of a command line.
  std::vector<std::string> getWords() const {
    std::vector<std::string> words;
    for (const Argument &argument : arguments) {
      words.push_back("-" + argument.name);
      words.insert(words.end(), argument.values.begin(), argument.values.end());
    }
    return words;
  }
};

} // namespace mlir::hlslres

#endif // HLSLRES_TARGET_DEBUG_SOURCES_H
