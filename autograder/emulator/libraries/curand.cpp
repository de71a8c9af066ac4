// cuRAND's generators of whole arrays, as host code.
#include <curand.h>
#include <warplab_emulator.h>

#include <algorithm>
#include <set>
#include <vector>

struct curandGenerator_st {
    bool on_host = false;
    cudaStream_t stream = nullptr;
    __warplab::Philox numbers{};
    unsigned long long offset = 0;
};

namespace warplab::emulator {
namespace {

std::set<curandGenerator_t>& live_generators() {
    static auto* const generators = new std::set<curandGenerator_t>;
    return *generators;
}

template <class Use>
curandStatus_t with_generator(curandGenerator_t generator, const Use& use) {
    if (!live_generators().contains(generator)) return CURAND_STATUS_NOT_INITIALIZED;
    use();
    return CURAND_STATUS_SUCCESS;
}

template <class T, class Draw>
curandStatus_t fill_randomly(const char* name, curandGenerator_t generator, T* to, std::size_t count,
                             const Draw& draw) {
    return with_generator(generator, [&] {
        if (generator->on_host) return std::generate(to, to + count, draw);
        constexpr unsigned instructions_for_each = 20;
        warplabLibraryCall(name, generator->stream, instructions_for_each * count);
        std::vector<T> values(count);
        std::ranges::generate(values, draw);
        warplabLibraryWrite(to, values.data(), count * sizeof(T));
    });
}

template <class T>
curandStatus_t fill_normally(const char* name, curandGenerator_t generator, T* to, std::size_t count, T mean,
                             T deviation) {
    if (count % 2 != 0) return CURAND_STATUS_LENGTH_NOT_MULTIPLE;
    return fill_randomly(name, generator, to, count,
                         [&] { return mean + deviation * generator->numbers.normal<T>(); });
}

}  // namespace
}  // namespace warplab::emulator

using namespace warplab::emulator;

curandStatus_t curandCreateGenerator(curandGenerator_t* generator, curandRngType_t /*type*/) {
    *generator = *live_generators().insert(new curandGenerator_st).first;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandCreateGeneratorHost(curandGenerator_t* generator, curandRngType_t /*type*/) {
    *generator = *live_generators().insert(new curandGenerator_st{.on_host = true}).first;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandDestroyGenerator(curandGenerator_t generator) {
    return with_generator(generator, [&] { delete live_generators().extract(generator).value(); });
}

curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream) {
    return with_generator(generator, [&] { generator->stream = stream; });
}

curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator, unsigned long long seed) {
    return with_generator(generator, [&] { generator->numbers = {seed, 0, generator->offset}; });
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset) {
    return with_generator(generator, [&] { generator->numbers.position = generator->offset = offset; });
}

curandStatus_t curandGenerate(curandGenerator_t generator, unsigned* to, size_t count) {
    return fill_randomly(__func__, generator, to, count, [&] { return generator->numbers.next(); });
}

curandStatus_t curandGenerateUniform(curandGenerator_t generator, float* to, size_t count) {
    return fill_randomly(__func__, generator, to, count, [&] { return generator->numbers.uniform<float>(); });
}

curandStatus_t curandGenerateUniformDouble(curandGenerator_t generator, double* to, size_t count) {
    return fill_randomly(__func__, generator, to, count,
                         [&] { return generator->numbers.uniform<double>(); });
}

curandStatus_t curandGenerateNormal(curandGenerator_t generator, float* to, size_t count, float mean,
                                    float deviation) {
    return fill_normally(__func__, generator, to, count, mean, deviation);
}

curandStatus_t curandGenerateNormalDouble(curandGenerator_t generator, double* to, size_t count, double mean,
                                          double deviation) {
    return fill_normally(__func__, generator, to, count, mean, deviation);
}
