// Descriptors for a job's resources.

#ifndef HLSLRES_TEST_TOOLS_VKD3D_RUN_VIEWS_H
#define HLSLRES_TEST_TOOLS_VKD3D_RUN_VIEWS_H

#include "Submission.h"

namespace runner {

using Descriptors = llvm::ArrayRef<D3D12_CPU_DESCRIPTOR_HANDLE>;

/// Puts `resource` on the device, and a view of it into each descriptor.
void createViews(Submission &submission, Resource &resource,
                 Descriptors descriptors);

} // namespace runner

#endif // HLSLRES_TEST_TOOLS_VKD3D_RUN_VIEWS_H
