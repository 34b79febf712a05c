// A small convolutional network in tosa, on made-up images and weights. It
// prints the ten class probabilities of two images. docs/programs.md has the
// commands, and compare.py checks the GPU's result against the CPU's.

!Zero = tensor<1xf32>

func.func private @classify(%images: tensor<2x28x28x3xf32>, %filters1: tensor<8x3x3x3xf32>,
    %bias1: tensor<8xf32>, %filters2: tensor<16x3x3x8xf32>, %bias2: tensor<16xf32>,
    %dense: tensor<1x784x10xf32>) -> tensor<1x2x10xf32> {
  %zero = "tosa.const"() {values = dense<0.0> : !Zero} : () -> !Zero
  %no_shift = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>

  %conv1 = tosa.conv2d %images, %filters1, %bias1, %zero, %zero
      {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>}
      : (tensor<2x28x28x3xf32>, tensor<8x3x3x3xf32>, tensor<8xf32>, !Zero, !Zero) -> tensor<2x28x28x8xf32>
  %relu1 = tosa.clamp %conv1 {min_val = 0.0 : f32, max_val = 6.0 : f32}
      : (tensor<2x28x28x8xf32>) -> tensor<2x28x28x8xf32>
  %pool1 = tosa.max_pool2d %relu1
      {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>}
      : (tensor<2x28x28x8xf32>) -> tensor<2x14x14x8xf32>

  %conv2 = tosa.conv2d %pool1, %filters2, %bias2, %zero, %zero
      {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>}
      : (tensor<2x14x14x8xf32>, tensor<16x3x3x8xf32>, tensor<16xf32>, !Zero, !Zero) -> tensor<2x14x14x16xf32>
  %tanh2 = tosa.tanh %conv2 : (tensor<2x14x14x16xf32>) -> tensor<2x14x14x16xf32>
  %pool2 = tosa.avg_pool2d %tanh2, %zero, %zero
      {acc_type = f32, kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>}
      : (tensor<2x14x14x16xf32>, !Zero, !Zero) -> tensor<2x7x7x16xf32>

  %rows = tosa.const_shape {values = dense<[1, 2, 784]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %features = tosa.reshape %pool2, %rows : (tensor<2x7x7x16xf32>, !tosa.shape<3>) -> tensor<1x2x784xf32>
  %scores = tosa.matmul %features, %dense, %zero, %zero
      : (tensor<1x2x784xf32>, tensor<1x784x10xf32>, !Zero, !Zero) -> tensor<1x2x10xf32>

  // Softmax.
  %best = tosa.reduce_max %scores {axis = 2 : i32} : (tensor<1x2x10xf32>) -> tensor<1x2x1xf32>
  %behind = tosa.sub %scores, %best : (tensor<1x2x10xf32>, tensor<1x2x1xf32>) -> tensor<1x2x10xf32>
  %odds = tosa.exp %behind : (tensor<1x2x10xf32>) -> tensor<1x2x10xf32>
  %total = tosa.reduce_sum %odds {axis = 2 : i32} : (tensor<1x2x10xf32>) -> tensor<1x2x1xf32>
  %share = tosa.reciprocal %total : (tensor<1x2x1xf32>) -> tensor<1x2x1xf32>
  %probabilities = tosa.mul %odds, %share, %no_shift
      : (tensor<1x2x10xf32>, tensor<1x2x1xf32>, tensor<1xi8>) -> tensor<1x2x10xf32>
  return %probabilities : tensor<1x2x10xf32>
}

// Numbers between -0.25 and 0.25, from a hash of their place.
func.func private @make_noise() -> tensor<16384xf32> {
  %factor = arith.constant 1540483477 : i32
  %half = arith.constant 15 : i32
  %scale = arith.constant 0x2F000000 : f32
  %empty = tensor.empty() : tensor<16384xf32>
  %noise = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%empty : tensor<16384xf32>) {
  ^bb0(%unused: f32):
    %place = linalg.index 0 : index
    %word = arith.index_cast %place : index to i32
    %spread = arith.muli %word, %factor : i32
    %high = arith.shrui %spread, %half : i32
    %mixed = arith.xori %spread, %high : i32
    %hash = arith.muli %mixed, %factor : i32
    %real = arith.sitofp %hash : i32 to f32
    %small = arith.mulf %real, %scale : f32
    linalg.yield %small : f32
  } -> tensor<16384xf32>
  return %noise : tensor<16384xf32>
}

func.func private @printMemrefF32(tensor<*xf32> {bufferization.access = "read"})

func.func @main() {
  %noise = call @make_noise() : () -> tensor<16384xf32>
  %0 = tensor.extract_slice %noise[0] [4704] [1] : tensor<16384xf32> to tensor<4704xf32>
  %1 = tensor.extract_slice %noise[5000] [216] [1] : tensor<16384xf32> to tensor<216xf32>
  %2 = tensor.extract_slice %noise[6000] [1152] [1] : tensor<16384xf32> to tensor<1152xf32>
  %3 = tensor.extract_slice %noise[8000] [7840] [1] : tensor<16384xf32> to tensor<7840xf32>
  %bias1 = tensor.extract_slice %noise[16000] [8] [1] : tensor<16384xf32> to tensor<8xf32>
  %bias2 = tensor.extract_slice %noise[16100] [16] [1] : tensor<16384xf32> to tensor<16xf32>
  %images = tensor.expand_shape %0 [[0, 1, 2, 3]] output_shape [2, 28, 28, 3]
      : tensor<4704xf32> into tensor<2x28x28x3xf32>
  %filters1 = tensor.expand_shape %1 [[0, 1, 2, 3]] output_shape [8, 3, 3, 3]
      : tensor<216xf32> into tensor<8x3x3x3xf32>
  %filters2 = tensor.expand_shape %2 [[0, 1, 2, 3]] output_shape [16, 3, 3, 8]
      : tensor<1152xf32> into tensor<16x3x3x8xf32>
  %dense = tensor.expand_shape %3 [[0, 1, 2]] output_shape [1, 784, 10]
      : tensor<7840xf32> into tensor<1x784x10xf32>

  %probabilities = call @classify(%images, %filters1, %bias1, %filters2, %bias2, %dense)
      : (tensor<2x28x28x3xf32>, tensor<8x3x3x3xf32>, tensor<8xf32>, tensor<16x3x3x8xf32>, tensor<16xf32>,
         tensor<1x784x10xf32>) -> tensor<1x2x10xf32>
  %unranked = tensor.cast %probabilities : tensor<1x2x10xf32> to tensor<*xf32>
  call @printMemrefF32(%unranked) : (tensor<*xf32>) -> ()
  return
}
