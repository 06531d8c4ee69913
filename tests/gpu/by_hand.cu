// The examples' kernels as one would write them in plain CUDA, to time ours
// beside. Each has the symbols that with_gpu_real looks for in a module.
#include <math.h>

#ifdef __CUDACC__
#define KERNEL(name, ...)                                             \
  extern "C" {                                                        \
  __device__ unsigned dawn_block_##name##_by_hand[2] = {kThreads, 0}; \
  }                                                                   \
  extern "C" __global__ void dawn_kernel_##name##_by_hand(__VA_ARGS__)
#else
#include "tests/gpu/cuda_on_host.inc"
#endif

constexpr int kThreads = 256;

KERNEL(vadd, const float* a, const float* b, float* out, int length) {
  int i = blockIdx.x * kThreads + threadIdx.x;
  if (4 * i >= length) return;
  float4 x = ((const float4*)a)[i], y = ((const float4*)b)[i];
  ((float4*)out)[i] = {x.x + y.x, x.y + y.y, x.z + y.z, x.w + y.w};
}

template <class Combine>
__device__ float AcrossBlock(float own, Combine combine) {
  __shared__ float parts[kThreads];
  __syncthreads();
  parts[threadIdx.x] = own;
  for (unsigned half = kThreads / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half)
      parts[threadIdx.x] =
          combine(parts[threadIdx.x], parts[threadIdx.x + half]);
  }
  __syncthreads();
  return parts[0];
}

__device__ float BlockSum(float own) {
  return AcrossBlock(own, [](float a, float b) { return a + b; });
}

__device__ float BlockMax(float own) {
  return AcrossBlock(own, [](float a, float b) { return fmaxf(a, b); });
}

#define EACH(j, count) for (int j = threadIdx.x; j < (count); j += kThreads)

KERNEL(softmax, const float* x, float* out, int width) {
  x += blockIdx.x * width, out += blockIdx.x * width;
  float peak = -INFINITY, total = 0;
  EACH(j, width) peak = fmaxf(peak, x[j]);
  peak = BlockMax(peak);
  EACH(j, width) total += expf(x[j] - peak);
  total = BlockSum(total);
  EACH(j, width) out[j] = expf(x[j] - peak) / total;
}

KERNEL(layer_norm, const float* x, const float* gain, const float* bias,
       float epsilon, float* out, int width) {
  x += blockIdx.x * width, out += blockIdx.x * width;
  float total = 0, squares = 0;
  EACH(j, width) total += x[j];
  float mean = BlockSum(total) / width;
  EACH(j, width) squares += (x[j] - mean) * (x[j] - mean);
  float scale = 1 / sqrtf(BlockSum(squares) / width + epsilon);
  EACH(j, width) out[j] = (x[j] - mean) * scale * gain[j] + bias[j];
}

// Square matrices in tiles of 64. Each thread sums 4 by 4 results.
KERNEL(matmul, const float* a, const float* b, float* out, int size) {
  __shared__ float left[16][64], right[16][64];
  int row = threadIdx.x / 16 * 4, column = threadIdx.x % 16 * 4;
  a += blockIdx.x * 64 * size, b += blockIdx.y * 64;
  float sums[4][4] = {};
  for (int start = 0; start < size; start += 16) {
    __syncthreads();
    EACH(n, 1024) left[n % 16][n / 16] = a[n / 16 * size + start + n % 16];
    EACH(n, 1024) right[n / 64][n % 64] = b[(start + n / 64) * size + n % 64];
    __syncthreads();
    for (int k = 0; k < 16; ++k)
      for (int i = 0; i < 4; ++i)
        for (int j = 0; j < 4; ++j)
          sums[i][j] += left[k][row + i] * right[k][column + j];
  }
  out += (blockIdx.x * 64 + row) * size + blockIdx.y * 64 + column;
  for (int i = 0; i < 4; ++i)
    for (int j = 0; j < 4; ++j) out[i * size + j] = sums[i][j];
}

// Each thread takes one query of 64 numbers through all the keys.
KERNEL(attention, const float* q, const float* k, const float* v, float* out,
       int length) {
  constexpr int kWidth = 64, kKeys = 32;
  __shared__ float keys[kKeys * kWidth], values[kKeys * kWidth];
  int row = blockIdx.x * kThreads + threadIdx.x;
  float query[kWidth], sum[kWidth] = {}, peak = -INFINITY, total = 0;
  for (int d = 0; d < kWidth; ++d) query[d] = q[row * kWidth + d] / 8;
  for (int start = 0; start < length; start += kKeys) {
    __syncthreads();
    EACH(n, kKeys * kWidth) keys[n] = k[start * kWidth + n];
    EACH(n, kKeys * kWidth) values[n] = v[start * kWidth + n];
    __syncthreads();
    for (int j = 0; j < kKeys; ++j) {
      float score = 0;
      for (int d = 0; d < kWidth; ++d) score += query[d] * keys[j * kWidth + d];
      float next = fmaxf(peak, score);
      float fading = expf(peak - next), weight = expf(score - next);
      total = total * fading + weight, peak = next;
      for (int d = 0; d < kWidth; ++d)
        sum[d] = sum[d] * fading + weight * values[j * kWidth + d];
    }
  }
  for (int d = 0; d < kWidth; ++d) out[row * kWidth + d] = sum[d] / total;
}
