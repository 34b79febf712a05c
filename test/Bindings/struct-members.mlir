// RUN: hlslres-opt %s --verify-diagnostics --hlslres-resolve-implicit-bindings='model=vulkan flags=--binding-policy=dxc'
// RUN: grep -v expected- %s | hlslres-opt --hlslres-resolve-implicit-bindings -o /dev/null 2>&1 | count 0

// expected-warning @below {{'Maps.Normal' is a member of a struct, so implicit bindings may differ from DXC's}}
hlslres.resource @Maps.Normal : !hlslres.raw_buffer
hlslres.entry_point compute @main threads [1, 1, 1]
func.func @main() { return }
