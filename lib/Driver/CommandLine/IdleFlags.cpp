// DXC's flags that need no work here, and those that are refused.

#include "Setters.h"

using namespace mlir;
using namespace mlir::hlslres;

using Reason = std::pair<StringLiteral, StringLiteral>;

/// What each of these allows or asks for holds without it.
static constexpr Reason idleFlags[] = {
    {"-nologo", "Changes nothing: there is no banner"},
    {"-Vd", "Changes nothing: no outside validator is ever run"},
    {"-verbose", "Changes nothing: all messages are shown"},
    {"-Qunused-arguments", "Changes nothing: no flag is warned of as unused"},
    {"-ffinite-math-only", "Changes nothing: it only allows more"},
    {"-fdisable-loc-tracking", "Changes nothing: locations cost no time"},
    {"-enable-lifetime-markers", "Changes nothing: promotion needs no markers"},
    {"-disable-lifetime-markers", "Changes nothing: none are written"},
    {"-Qsource_in_debug_module", "Changes nothing: that is where sources are"},
    {"-Qstrip_reflect_from_dxil",
     "Changes nothing: reflection has its own part"},
    {"-fspv-reduce-load-size", "Changes nothing: only used members are loaded"},
    {"-fspv-fix-func-call-arguments", "Changes nothing: all calls are inlined"},
    {"-fspv-use-emulated-heap", "Changes nothing: heaps are always arrays"},
};

static constexpr Reason refusedFlags[] = {
    {"-Cc", "listings have no colours"},
    {"-Ni", "listings have no instruction numbers"},
    {"-No", "listings have no byte offsets"},
    {"-Lx", "listings have no hexadecimal form"},
    {"-Odump", "DXC's passes are not run; hlslres-opt shows ours"},
    {"-Oconfig", "spirv-opt is not run; run it on the output"},
    {"-fspv-print-all", "spirv-opt is not run; hlslres-opt shows our passes"},
    {"-ftime-trace", "-ftime-report times the steps"},
    {"-ftime-trace-granularity", "there is no time trace"},
    {"-fnew-inlining-behavior", "every call is inlined"},
    {"-verify", "the messages are not DXC's"},
    {"-recompile", "sources are not read back from a container"},
    {"-verifyrootsignature",
     "a binary is not checked; -setrootsignature checks while compiling"},
    {"-metal", "there is no Metal target"},
    {"-fspv-use-descriptor-heap", "SPV_EXT_descriptor_heap is not written"},
};

void hlslres::addIdleFlags(std::vector<Flag> &flags) {
  for (auto [spelling, help] : idleFlags)
    flags.push_back({spelling, "", help, always([](Options &) {})});
  for (auto [spelling, reason] : refusedFlags)
    flags.push_back({spelling, "", reason, nullptr});
}
