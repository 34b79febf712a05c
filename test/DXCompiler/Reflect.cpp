// Usage: hlslres-dxc-reflect LIBRARY FILE [--damage]
// Prints what Direct3D's reflection says of a container. With --damage it reads
// seeded mutations of the file instead, and counts the answers.

#include "PrintReflection.h"

#include <dlfcn.h>
#include <fstream>
#include <iostream>
#include <random>
#include <sstream>

using namespace mlir::hlslres::dxc;

static bool print(IUtils &utils, const std::string &bytes, std::ostream &os) {
  Buffer buffer{bytes.data(), bytes.size(), 0};
  void *object = nullptr;
  if (!isFailure(utils.createReflection(&buffer, IShader::id, &object))) {
    printShader(*Ref(static_cast<IShader *>(object)).get(), os);
    return true;
  }
  if (isFailure(utils.createReflection(&buffer, IShaderLibrary::id, &object)))
    return false;
  printLibrary(*Ref(static_cast<IShaderLibrary *>(object)).get(), os);
  return true;
}

int main(int argc, char **argv) {
  void *library = argc > 2 ? dlopen(argv[1], RTLD_NOW) : nullptr;
  if (!library)
    return 2;
  auto create =
      reinterpret_cast<Status (*)(const Guid &, const Guid &, void **)>(
          dlsym(library, "DxcCreateInstance"));
  void *object = nullptr;
  create({0x6245D6AF, 0x66E0, 0x48FD, 0x80B44D271796748C}, IUtils::id, &object);
  Ref utils(static_cast<IUtils *>(object));
  std::ostringstream file;
  file << std::ifstream(argv[2], std::ios::binary).rdbuf();
  if (argc == 3)
    return !print(*utils.get(), file.str(), std::cout);

  std::mt19937 random(1);
  unsigned read = 0, refused = 0;
  for (unsigned round = 0; round < 2000; ++round) {
    std::string bytes = file.str();
    for (unsigned count = 1 + random() % 3; count; --count)
      bytes[random() % bytes.size()] ^= char(1 << random() % 8);
    if (round % 10 == 0)
      bytes.resize(random() % bytes.size());
    std::ostringstream unwanted;
    ++(print(*utils.get(), bytes, unwanted) ? read : refused);
  }
  std::cout << read << " read, " << refused << " refused\n";
}
