// The container digest: MD5's block function with another final block, which
// llvm::MD5 cannot be made to use.

#include "Digest.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace llvm::support::endian;

namespace {

constexpr size_t blockSize = 64;
constexpr size_t wordSize = 4;

/// The integer part of 2^32 * abs(sin(i + 1)).
constexpr uint32_t sines[64] = {
    0xd76aa478, 0xe8c7b756, 0x242070db, 0xc1bdceee, 0xf57c0faf, 0x4787c62a,
    0xa8304613, 0xfd469501, 0x698098d8, 0x8b44f7af, 0xffff5bb1, 0x895cd7be,
    0x6b901122, 0xfd987193, 0xa679438e, 0x49b40821, 0xf61e2562, 0xc040b340,
    0x265e5a51, 0xe9b6c7aa, 0xd62f105d, 0x02441453, 0xd8a1e681, 0xe7d3fbc8,
    0x21e1cde6, 0xc33707d6, 0xf4d50d87, 0x455a14ed, 0xa9e3e905, 0xfcefa3f8,
    0x676f02d9, 0x8d2a4c8a, 0xfffa3942, 0x8771f681, 0x6d9d6122, 0xfde5380c,
    0xa4beea44, 0x4bdecfa9, 0xf6bb4b60, 0xbebfbc70, 0x289b7ec6, 0xeaa127fa,
    0xd4ef3085, 0x04881d05, 0xd9d4d039, 0xe6db99e5, 0x1fa27cf8, 0xc4ac5665,
    0xf4292244, 0x432aff97, 0xab9423a7, 0xfc93a039, 0x655b59c3, 0x8f0ccc92,
    0xffeff47d, 0x85845dd1, 0x6fa87e4f, 0xfe2ce6e0, 0xa3014314, 0x4e0811a1,
    0xf7537e82, 0xbd3af235, 0x2ad7d2bb, 0xeb86d391};
constexpr int rotations[4][4] = {
    {7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};

using State = std::array<uint32_t, 4>;

void mixBlock(State &state, const char *block) {
  uint32_t a = state[0], b = state[1], c = state[2], d = state[3];
  auto step = [&](unsigned i, uint32_t mix, unsigned word) {
    uint32_t sum = a + mix + sines[i] + read32le(block + word % 16 * wordSize);
    a = d;
    d = c;
    c = b;
    b += rotl(sum, rotations[i / 16][i % 4]);
  };
  for (unsigned i = 0; i < 16; ++i)
    step(i, (b & c) | (~b & d), i);
  for (unsigned i = 16; i < 32; ++i)
    step(i, (d & b) | (~d & c), 5 * i + 1);
  for (unsigned i = 32; i < 48; ++i)
    step(i, b ^ c ^ d, 3 * i + 5);
  for (unsigned i = 48; i < 64; ++i)
    step(i, c ^ (b | ~d), 7 * i);
  state = {state[0] + a, state[1] + b, state[2] + c, state[3] + d};
}

void mixBlocks(State &state, StringRef blocks) {
  for (size_t at = 0; at < blocks.size(); at += blockSize)
    mixBlock(state, blocks.data() + at);
}

/// One or two blocks that hold `tail`. The last begins with the message's
/// length in bits, and ends with twice its length in bytes plus one.
SmallString<2 * blockSize> makeEnding(StringRef tail, uint32_t length) {
  bool fits = tail.size() < blockSize - 2 * wordSize;
  SmallString<2 * blockSize> ending;
  ending.append(fits ? wordSize : 0, 0);
  ending.append(tail);
  ending.push_back('\x80');
  ending.resize(fits ? blockSize : 2 * blockSize);
  write32le(ending.end() - blockSize, 8 * length);
  write32le(ending.end() - wordSize, 2 * length + 1);
  return ending;
}

} // namespace

std::array<uint8_t, 16> mlir::hlslres::computeContainerDigest(StringRef bytes) {
  State state = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476};
  size_t tailSize = bytes.size() % blockSize;
  mixBlocks(state, bytes.drop_back(tailSize));
  mixBlocks(state, makeEnding(bytes.take_back(tailSize), bytes.size()));
  std::array<uint8_t, 16> digest;
  for (size_t i = 0; i < state.size(); ++i)
    write32le(&digest[i * wordSize], state[i]);
  return digest;
}
