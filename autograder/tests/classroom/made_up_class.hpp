// Generates a class of honest students, and disguised copies of some of them.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <random>

#include "classroom/student.hpp"
#include "system/files.hpp"
#include "system/text.hpp"

namespace warplab::made_up {

/// An answer's functions. `(:a@b:)` is a choice, which may hold others, and `$name` is the student's to name.
using Recipe = std::vector<std::string>;

inline const std::string index_recipe = R"((:const @:)(:int@unsigned@std::size_t@size_t@long long@auto:) $i =
 (:blockIdx.x * blockDim.x + threadIdx.x@threadIdx.x + blockIdx.x * blockDim.x@
   blockDim.x * blockIdx.x + threadIdx.x@std::size_t(blockIdx.x) * $block + threadIdx.x:);
 (:if ($i >= $n) return;@if ($n <= $i) return;@if (!($i < $n)) return;:))";

inline const std::string blocks_recipe =
    R"((:const @:)(:unsigned@int@auto:) $blocks = (:($n + $block - 1) / $block@
 ($n - 1) / $block + 1@$n / $block + ($n % $block != 0)@static_cast<unsigned>(($n + $block - 1) / $block):);)";

inline const std::string block_recipe = "constexpr int $block = (:256@256@256@128@512:);";

inline const Recipe first_kernel{
    block_recipe,
    "__global__ void $kernel(const float* $a, const float* $b, float* $c, std::size_t $n, int $terms) {" +
        index_recipe + R"(
    (:(:const @:)float $x = (:$a[$i] * $b[$i]@$b[$i] * $a[$i]:); (:float@double:) $sum = (:0@0.0f@0.f:);@
      (:float@double:) $sum(: = 0@ = 0.0f@ = 0.0:); (:const @:)(:float@auto:) $x = $a[$i] * $b[$i];@
      float $p = $a[$i]; float $q = $b[$i]; float $x = $p * $q; float $sum = (:0@0.0f:);:)
    (:for (int $j = 1; (:$j <= $terms@$j < $terms + 1:); (:++$j@$j++@$j += 1:)) <:
        (:$sum +=@$sum = $sum +:) sinf((:$j + $x@$x + $j@float($j) + $x@$x + (float)$j:)); :>@
      for (int $j = 0; $j < $terms; (:++$j@$j++:)) <: $sum += sinf((:$j + 1 + $x@$x + ($j + 1)@$x + $j + 1.0f:)); :>@
      int $j = 1; while ($j <= $terms) { $sum += sinf((:$j + $x@$x + $j:)); (:++$j@$j++:); }:)
    $c[$i] = (:$sum@$sum@static_cast<float>($sum):); })",
    "void sine_sum(const float* $a, const float* $b, float* $c, std::size_t $n, int $terms) {"
    "(:@@if ($n == 0) return;:)" +
        blocks_recipe + R"($kernel<<<$blocks, $block>>>($a, $b, $c, $n, $terms);
    CUDA_CHECK(cudaGetLastError()); (:@@CUDA_CHECK(cudaDeviceSynchronize());:) })"};

inline const Recipe thread_per_query{
    block_recipe,
    R"(__device__ (:@inline :)float $distance(const float* $a, const float* $b, int $dims) {
    float $sum = (:0@0.0f:); for (int $d = 0; $d < $dims; (:++$d@$d++:))
    (:{ (:const @:)float $gap = (:$a[$d] - $b[$d]@$b[$d] - $a[$d]:);
        (:$sum += $gap * $gap@$sum = fmaf($gap, $gap, $sum)@$sum = $sum + $gap * $gap:); }@
      <: $sum += ($a[$d] - $b[$d]) * ($a[$d] - $b[$d]); :>:) return $sum; })",
    R"(__global__ void $kernel(const float* $nodes, const float* $values, int $count, const float* $queries,
    int $n, int $dims, float $power, float* $result) {)" +
        index_recipe + R"(
    (:const float*@auto:) $point = (:$queries + $i * $dims@&$queries[$i * $dims]@$queries + size_t($i) * $dims:);
    (:float $below = 0; float $above = 0;@float $above = 0.0f, $below = 0.0f;@double $below = 0, $above = 0;:)
    (:int $hits = 0; float $exact = 0;@float $exact = 0.0f; int $hits = 0;:)
    for (int $j = 0; $j < $count; (:++$j@$j++:)) {
      (:const @:)float $far = $distance($point, (:$nodes + $j * $dims@&$nodes[$j * $dims]:), $dims);
      if ((:$far == 0@$far == 0.0f@$far <= 0:)) {
        (:++$hits; $exact += $values[$j];@$exact += $values[$j]; $hits++;@$hits += 1; $exact += $values[$j];:)
        (:continue; } {@} else {:)
        (:const @:)float $w = (:powf($far, -0.5f * $power)@1.0f / powf(sqrtf($far), $power)@
                               powf($far, -$power / 2)@powf(rsqrtf($far), $power):);
        (:$below += $w; $above += $w * $values[$j];@$above += $values[$j] * $w; $below += $w;:) } }
    (:$result[$i] = (:$hits > 0@$hits:) ? $exact / $hits : $above / $below;@
      if ($hits == 0) <: $result[$i] = $above / $below; :> else <: $result[$i] = $exact / $hits; :>:) })",
    R"(void shepard(const float* $nodes, const float* $values, int $count, const float* $queries, int $n,
    int $dims, float $power, float* $result) {)" +
        blocks_recipe + R"(
    $kernel<<<$blocks, $block>>>($nodes, $values, $count, $queries, $n, $dims, $power, $result);
    CUDA_CHECK(cudaGetLastError()); })"};

/// Takes the generator's numbers directly, since the distributions differ between libraries.
using Dice = std::mt19937;

/// Makes every choice, innermost first.
inline Recipe chosen(Recipe recipe, Dice& dice) {
    for (std::string& text : recipe) {
        for (std::size_t open = 0; (open = text.rfind("(:")) != std::string::npos;) {
            const std::size_t close = text.find(":)", open + 2);
            const auto choices = split(text.substr(open + 2, close - open - 2) + "@", '@');
            const auto count = std::count(text.data() + open, text.data() + close, '@') + 1;
            text.replace(open, close + 2 - open, choices.at(dice() % static_cast<std::size_t>(count)));
        }
    }
    return recipe;
}

/// Gives an answer its names, comments and layout, and braces or none at each `<:` and `:>`.
inline std::string written(const Recipe& answer, Dice& dice) {
    const bool braces = dice() % 2 == 0;
    const std::string before_brace = dice() % 2 == 0 ? " " : "\n";
    const std::size_t indent = 2 + dice() % 3;
    const std::string suffix = fmt::format("_{}", dice() % 100);
    std::string code;
    for (const std::string& function : answer) code += function + " ";
    code = replace_all(replace_all(code, "<:", braces ? "{" : ""), ":>", braces ? "}" : "");

    std::map<std::string, std::string> names;
    std::string text = "#include \"cuda_check.hpp\"\n";
    int depth = 0;
    int parentheses = 0;
    for (std::size_t i = 0; i < code.size(); ++i) {
        const char c = code[i] == '\n' ? ' ' : code[i];
        if (c == ' ' && (text.back() == ' ' || text.back() == '\n')) continue;
        depth -= c == '}' ? 1 : 0;
        if (text.back() == '\n') text.append(indent * static_cast<std::size_t>(depth), ' ');
        if (c == '$') {
            std::string name;
            while (std::isalpha(code[i + 1]) != 0) name += code[++i];
            const auto letter = static_cast<char>('a' + dice() % 26);
            text +=
                names.try_emplace(name, fmt::format("{}{}{}", letter, names.size(), suffix)).first->second;
            continue;
        }
        text += c == '{' ? before_brace + c : std::string(1, c);
        depth += c == '{' ? 1 : 0;
        parentheses += c == '(' ? 1 : c == ')' ? -1 : 0;
        if (c == '{' || c == '}' || (c == ';' && parentheses == 0))
            text += dice() % 6 == 0 ? fmt::format("  // Step {}.\n", dice() % 100) : "\n";
    }
    return text;
}

/// Reverses the functions, with a prototype for each, and may add a statement to one of them.
inline Recipe disguised(Recipe answer, bool padded, Dice& dice) {
    Recipe copy{answer.front()};
    for (std::size_t i = 1; i < answer.size(); ++i)
        copy.push_back(answer[i].substr(0, answer[i].find('{')) + ";");
    std::string& edited = answer[1 + dice() % (answer.size() - 1)];
    if (padded) edited.insert(edited.find('{') + 1, fmt::format("int $spare = {};", dice() % 100));
    copy.insert(copy.end(), answer.rbegin(), answer.rend() - 1);
    return copy;
}

inline Class empty_class(const std::string& number) {
    Class graded;
    graded.exercises = {find_exercise(load_course(kit_root()), number)};
    return graded;
}

inline Work& enrol(Class& graded, const std::string& text) {
    Student& student = graded.students.emplace_back();
    student.name = fmt::format("s{:03}", graded.students.size());
    Work& work = student.work.emplace_back();
    work.files[graded.exercises.front().file.filename().string()] = text;
    return work;
}

/// Student `honest + i` has copied student `i`.
inline Class class_with_copies(const std::string& number, unsigned seed, std::size_t honest,
                               std::size_t copies, bool padded = false) {
    Dice dice(seed);
    Class graded = empty_class(number);
    std::vector<Recipe> answers;
    for (std::size_t i = 0; i < honest; ++i)
        answers.push_back(chosen(number == "1.1" ? first_kernel : thread_per_query, dice));
    for (std::size_t i = 0; i < copies; ++i) answers.push_back(disguised(answers[i], padded, dice));
    for (const Recipe& answer : answers) enrol(graded, written(answer, dice));
    return graded;
}

}  // namespace warplab::made_up
