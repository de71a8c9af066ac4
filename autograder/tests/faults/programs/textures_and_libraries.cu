// Textures, surfaces, cuBLAS and cuRAND, against values worked out by hand or published.
// Right: filters-and-edges
// Right: volume
// Wrong: past-a-surface out-of-bounds outside a surface
// Right: blas
// Wrong: long-vector out-of-bounds cublasDaxpy
// Right: random
#include <cublas_v2.h>
#include <curand_kernel.h>

#include "scenario.cuh"

__global__ void look_up(cudaTextureObject_t texture, float x, float y, float* out) {
    *out = tex2D<float>(texture, x, y);
}

cudaResourceDesc resource_of(cudaArray_t array) {
    cudaResourceDesc resource{};
    resource.resType = cudaResourceTypeArray;
    resource.res.array.array = array;
    return resource;
}

/// Its rows are {10, 20} and {30, 40}.
cudaResourceDesc square() {
    const float cells[] = {10, 20, 30, 40};
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaArray_t array;
    check(cudaMallocArray(&array, &format, 2, 2, cudaArraySurfaceLoadStore));
    check(cudaMemcpy2DToArray(array, 0, 0, cells, 8, 8, 2, cudaMemcpyHostToDevice));
    return resource_of(array);
}

void expect_texel(cudaTextureAddressMode edge, cudaTextureFilterMode filter, float x, float y, float value) {
    const cudaResourceDesc resource = square();
    cudaTextureDesc how{{edge, edge}, filter};
    how.normalizedCoords = 1;
    cudaTextureObject_t texture;
    check(cudaCreateTextureObject(&texture, &resource, &how, nullptr));
    float* out = unwritten<float>(1);
    look_up<<<1, 1>>>(texture, x, y, out);
    expect(out, value);
    check(cudaDestroyTextureObject(texture));
    check(cudaFreeArray(resource.res.array.array));
}

SCENARIO("filters-and-edges") {
    expect_texel(cudaAddressModeClamp, cudaFilterModePoint, 1.25F, -3, 20);
    expect_texel(cudaAddressModeWrap, cudaFilterModePoint, 1.25F, -0.25F, 30);
    expect_texel(cudaAddressModeMirror, cudaFilterModePoint, 1.25F, -0.25F, 20);
    expect_texel(cudaAddressModeBorder, cudaFilterModePoint, 1.25F, 0.25F, 0);
    expect_texel(cudaAddressModeClamp, cudaFilterModeLinear, 0.375F, 0.5F, 22.5F);
    expect_texel(cudaAddressModeBorder, cudaFilterModeLinear, 0, 0.25F, 5);
}

__global__ void look_into(cudaTextureObject_t texture, float* out) {
    *out = 255 * tex3D<float2>(texture, 2.5F, 1.5F, 1.5F).y;
}

SCENARIO("volume") {
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<uchar2>();
    cudaMemcpy3DParms copy{};
    copy.extent = make_cudaExtent(3, 2, 2);
    copy.kind = cudaMemcpyDeviceToDevice;
    copy.srcPtr = make_cudaPitchedPtr(counting<unsigned char>(24), 6, 3, 2);
    check(cudaMalloc3DArray(&copy.dstArray, &format, copy.extent));
    check(cudaMemcpy3D(&copy));
    const cudaResourceDesc resource = resource_of(copy.dstArray);
    const cudaTextureDesc how{{}, cudaFilterModePoint, cudaReadModeNormalizedFloat};
    cudaTextureObject_t texture;
    check(cudaCreateTextureObject(&texture, &resource, &how, nullptr));
    float* out = unwritten<float>(1);
    look_into<<<1, 1>>>(texture, out);
    require(fabsf(*download(out, 1) - 23) < 1e-3F, "The last byte was not read.");
}

__global__ void double_texel(cudaSurfaceObject_t surface, int y, float* out) {
    surf2Dwrite(2 * surf2Dread<float>(surface, 4, y), surface, 0, 0);  // <- past-a-surface
    *out = surf2Dread<float>(surface, 0, 0);
}

SCENARIO("past-a-surface") {
    const cudaResourceDesc resource = square();
    cudaSurfaceObject_t surface;
    check(cudaCreateSurfaceObject(&surface, &resource));
    float* out = unwritten<float>(1);
    double_texel<<<1, 1>>>(surface, cured ? 1 : 2, out);
    expect(out, 80.0F);
}

cublasHandle_t new_handle() {
    cublasHandle_t handle;
    cublasCreate(&handle);
    return handle;
}

SCENARIO("blas") {
    cublasHandle_t handle = new_handle();
    const float one = 1;
    const float zero = 0;
    const float* a = counting<float>(6);  // As 2 by 3, its rows are {0, 2, 4} and {1, 3, 5}.
    float* y = zeros<float>(6);
    cublasSgemv(handle, CUBLAS_OP_N, 2, 3, &one, a, 2, a + 1, 2, &zero, y, 1);
    expect_each(y, 2, [](int i) { return i == 0 ? 26 : 35; });
    cublasSgeam(handle, CUBLAS_OP_T, CUBLAS_OP_N, 3, 2, &one, a, 2, &zero, y, 3, y, 3);
    cublasSger(handle, 3, 2, &one, a, 1, a, 1, y, 3);
    expect_each(y, 6, [](int i) { return i % 3 * 2 + i / 3 + i % 3 * (i / 3); });
    float result = 0;
    int largest = 0;
    cublasSdot(handle, 3, a, 1, a, -2, &result);
    cublasIsamax(handle, 3, a, 2, &largest);
    require(result == 2 && largest == 3, "A stride was not followed.");
    const half* b = counting<half>(6);
    cublasGemmEx(handle, CUBLAS_OP_N, CUBLAS_OP_T, 2, 2, 3, &one, b, CUDA_R_16F, 2, b, CUDA_R_16F, 2, &zero,
                 y, CUDA_R_32F, 2, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
    expect_each(y, 4, [](int i) { return i == 0 ? 20 : i == 3 ? 35 : 26; });
}

SCENARIO("long-vector") {
    const double two = 2;
    double* y = counting<double>(4);
    cublasDaxpy(new_handle(), cured ? 4 : 5, &two, counting<double>(4), 1, y, 1);  // <- long-vector
    expect_each(y, 4, [](int i) { return 3 * i; });
}

__global__ void draw(unsigned* out) {
    curandStatePhilox4_32_10_t state;
    curand_init(0, 0, 0, &state);
    for (int i = 0; i < 4; ++i) out[i] = curand(&state);
}

SCENARIO("random") {
    constexpr unsigned known[] = {0x6627e8d5, 0xe169c58d, 0xbc57ac4c,
                                  0x9b00dbd8};  // Random123's test vector.
    unsigned* out = unwritten<unsigned>(4);
    draw<<<1, 1>>>(out);
    expect_each(out, 4, [&](int i) { return known[i]; });

    constexpr int n = 10'000;
    float* values = unwritten<float>(n);
    curandGenerator_t generator;
    curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
    curandGenerateNormal(generator, values, n, 0, 2);
    float length = 0;
    cublasSnrm2(new_handle(), n, values, 1, &length);
    require(fabsf(length - 200) < 8, "The deviation is not 2.");
}
