#include "classroom/similarity.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>
#include <tuple>
#include <unordered_set>

#include "classroom/wording.hpp"
#include "system/files.hpp"

namespace warplab {
namespace {

constexpr std::size_t most_similar_pairs = 25;
constexpr double least_similar_share = 0.2;

/// The weight of a few rare phrases. Each file is taken to hold this much more that is its own, since
/// two short answers can be equal by chance.
constexpr double benefit_of_doubt = 10;

/// A match is marked from this many terms, about one statement.
constexpr std::size_t marked_length = 8;

std::vector<Passage> starter_passages(const Exercise& exercise) {
    if (!fs::is_regular_file(exercise.starter())) return {};
    return passages_of({{"", read_file(exercise.starter())}});
}

std::vector<std::size_t> compared_students(const Class& graded, std::size_t exercise) {
    std::vector<std::size_t> students;
    std::set<std::string> senders;
    for (std::size_t i = 0; i < graded.students.size(); ++i) {
        const Work& work = graded.students[i].work[exercise];
        if (work.untouched || work.files.empty()) continue;
        if (work.sender.empty() || senders.insert(work.sender).second) students.push_back(i);
    }
    return students;
}

/// From 1 for a phrase that two files have, to 0 for one that half the class has.
double phrase_weight(std::size_t holders, std::size_t files) {
    // What a copy adds as a disguise is its own, so that counts for a little less.
    if (holders == 1) return 0.7;
    // In a small class, a few holders say little about how common a phrase is.
    const double common = std::max(10.0, static_cast<double>(files) / 2);
    return std::max(0.0, 1 - std::log(static_cast<double>(holders - 1)) / std::log(common));
}

/// The weight of the phrases that files i and j both have is at [i][j] for i < j, and of all i's at [i][i].
using WeightTable = std::vector<std::vector<double>>;

WeightTable common_weights(const Class& graded, std::size_t exercise,
                           const std::vector<std::size_t>& students) {
    const std::vector<Phrase> given = all_phrases(starter_passages(graded.exercises[exercise]));
    std::vector<std::pair<Phrase, std::size_t>> held;
    for (std::size_t i = 0; i < students.size(); ++i) {
        for (const Phrase phrase :
             all_phrases(passages_of(graded.students[students[i]].work[exercise].files))) {
            if (!std::binary_search(given.begin(), given.end(), phrase)) held.emplace_back(phrase, i);
        }
    }
    std::sort(held.begin(), held.end());

    WeightTable weights(students.size(), std::vector<double>(students.size()));
    for (std::size_t begin = 0, end = 0; begin < held.size(); begin = end) {
        while (end < held.size() && held[end].first == held[begin].first) ++end;
        const double weight = phrase_weight(end - begin, students.size());
        for (std::size_t i = begin; weight > 0 && i < end; ++i) {
            std::vector<double>& row = weights[held[i].second];
            for (std::size_t j = i; j < end; ++j) row[held[j].second] += weight;
        }
    }
    return weights;
}

double overlap_of(const WeightTable& weights, std::size_t i, std::size_t j) {
    // The geometric mean lets padding in one file hide less than the arithmetic mean would.
    return weights[std::min(i, j)][std::max(i, j)] /
           (std::sqrt(weights[i][i] * weights[j][j]) + benefit_of_doubt);
}

/// The overlap that file i has with a tenth of the class, or a dozen others. So much of it is unremarkable.
double usual_overlap(const WeightTable& weights, std::size_t i) {
    std::vector<double> overlaps;
    for (std::size_t j = 0; j < weights.size(); ++j) {
        if (j != i) overlaps.push_back(overlap_of(weights, i, j));
    }
    std::sort(overlaps.rbegin(), overlaps.rend());
    const std::size_t crowd = std::max<std::size_t>(12, weights.size() / 10);
    return overlaps.size() < crowd ? 0 : overlaps[crowd - 1];
}

std::vector<SimilarPair> closest_in_exercise(const Class& graded, std::size_t exercise) {
    const std::vector<std::size_t> students = compared_students(graded, exercise);
    const WeightTable weights = common_weights(graded, exercise, students);
    std::vector<double> usual;
    for (std::size_t i = 0; i < students.size(); ++i) usual.push_back(usual_overlap(weights, i));
    std::vector<std::tuple<double, std::size_t, std::size_t>> ranked;
    for (std::size_t i = 0; i < students.size(); ++i) {
        for (std::size_t j = i + 1; j < students.size(); ++j) {
            const double expected = (usual[i] + usual[j]) / 2;
            const double share = (overlap_of(weights, i, j) - expected) / (1 - expected);
            if (share >= least_similar_share) ranked.emplace_back(-share, students[i], students[j]);
        }
    }
    std::sort(ranked.begin(), ranked.end());

    std::vector<std::size_t> circle(graded.students.size());
    std::iota(circle.begin(), circle.end(), std::size_t{0});
    std::vector<SimilarPair> pairs;
    for (const auto& [negated, first, second] : ranked) {
        const std::size_t kept = circle[first];
        const std::size_t merged = circle[second];
        if (kept == merged) continue;
        std::replace(circle.begin(), circle.end(), merged, kept);
        pairs.push_back({first, second, exercise, -negated, {}, {}});
        if (pairs.size() == most_similar_pairs) break;
    }
    return pairs;
}

/// Calls `visit` with the place of each run of `marked_length` terms, or of the whole of a shorter passage.
void for_each_run(const Passage& passage, const auto& visit) {
    for (std::size_t i = 0; i == 0 || i + marked_length <= passage.size(); ++i)
        visit(i, exact_phrase(passage, i, marked_length));
}

std::unordered_set<Phrase> runs_in(const std::vector<Passage>& passages) {
    std::unordered_set<Phrase> runs;
    for (const Passage& passage : passages)
        for_each_run(passage, [&](std::size_t, Phrase run) { runs.insert(run); });
    return runs;
}

std::vector<bool> terms_within(const Passage& passage, const std::unordered_set<Phrase>& runs) {
    std::vector<bool> within(passage.size());
    for_each_run(passage, [&](std::size_t first, Phrase run) {
        if (!runs.contains(run)) return;
        for (std::size_t i = first; i < std::min(passage.size(), first + marked_length); ++i)
            within[i] = true;
    });
    return within;
}

/// A line matches if the other work has two thirds of it, and the starter lacks some of that.
MatchingLines lines_matching(const Work& work, const Work& other, const Exercise& exercise) {
    struct Tally {
        int terms = 0;
        int matched = 0;
        bool own = false;
    };
    const std::unordered_set<Phrase> others = runs_in(passages_of(other.files));
    const std::unordered_set<Phrase> starters = runs_in(starter_passages(exercise));
    std::map<std::pair<std::size_t, int>, Tally> tallies;
    for (const Passage& passage : passages_of(work.files)) {
        const std::vector<bool> matched = terms_within(passage, others);
        const std::vector<bool> given = terms_within(passage, starters);
        for (std::size_t i = 0; i < passage.size(); ++i) {
            Tally& tally = tallies[{passage[i].file, passage[i].line}];
            ++tally.terms;
            tally.matched += matched[i] ? 1 : 0;
            tally.own = tally.own || (matched[i] && !given[i]);
        }
    }
    MatchingLines lines;
    for (const auto& [place, tally] : tallies) {
        const auto file = std::next(work.files.begin(), static_cast<std::ptrdiff_t>(place.first));
        if (tally.own && 3 * tally.matched >= 2 * tally.terms) lines[file->first].insert(place.second);
    }
    return lines;
}

}  // namespace

std::vector<SimilarPair> similar_pairs(const Class& graded) {
    std::vector<SimilarPair> pairs;
    for (std::size_t exercise = 0; exercise < graded.exercises.size(); ++exercise) {
        const std::vector<SimilarPair> closest = closest_in_exercise(graded, exercise);
        pairs.insert(pairs.end(), closest.begin(), closest.end());
    }
    std::stable_sort(pairs.begin(), pairs.end(),
                     [](const auto& a, const auto& b) { return a.share > b.share; });
    pairs.resize(std::min(pairs.size(), most_similar_pairs));
    for (SimilarPair& pair : pairs) {
        const Work& first = graded.students[pair.first].work[pair.exercise];
        const Work& second = graded.students[pair.second].work[pair.exercise];
        pair.first_lines = lines_matching(first, second, graded.exercises[pair.exercise]);
        pair.second_lines = lines_matching(second, first, graded.exercises[pair.exercise]);
    }
    return pairs;
}

}  // namespace warplab
