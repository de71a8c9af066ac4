#include "course/cards.hpp"

#include "course/yaml.hpp"
#include "system/text.hpp"

namespace warplab {
namespace {

fs::path cards_folder() {
    return kit_root() / "autograder" / "cards";
}

void require_possible(const YAML::Node& node, const ModelledCard& card) {
    const auto require = [&](bool holds, const char* key, const char* rule) {
        if (!holds) throw YAML::Exception(node[key].Mark(), fmt::format("'{}' must be {}", key, rule));
    };
    require(card.multiprocessors <= 1024, "multiprocessors", "at most 1024");
    require(
        card.threads_per_multiprocessor >= card.threads_per_block && card.threads_per_multiprocessor <= 4096,
        "threads_per_multiprocessor", "1024 to 4096");
    require(card.registers_per_multiprocessor >= 32'768, "registers_per_multiprocessor", "at least 32768");
    require(card.shared_per_multiprocessor >= card.shared_per_block &&
                card.shared_per_multiprocessor <= 1U << 20U,
            "shared_per_multiprocessor", "48 KiB to 1 MiB, in bytes");
}

void read_card(const YAML::Node& node, NamedCard& card) {
    if (node.IsMap() && yaml::optional(node, "format", 1) != 1)
        throw YAML::Exception(node["format"].Mark(), "this format needs a newer warplab");
    std::set<std::string> keys{"format", "name", "measured"};
    for_each_figure(card.figures, [&](const char* key, auto&) { keys.insert(key); });
    yaml::allow_keys(node, keys);
    card.name = printable(yaml::required<std::string>(node, "name"));
    card.measured = yaml::required<bool>(node, "measured");
    for_each_figure(card.figures, [&]<class T>(const char* key, T& figure) {
        figure = yaml::required<T>(node, key);
        if (!(figure > 0 && static_cast<double>(figure) < 1e15))
            throw YAML::Exception(node[key].Mark(), fmt::format("'{}' must be above zero, and finite", key));
    });
    require_possible(node, card.figures);
}

}  // namespace

std::string NamedCard::spelt() const {
    std::string text;
    for_each_figure(figures, [&](const char*, auto figure) { text += fmt::format("{} ", figure); });
    return text;
}

NamedCard load_card(const std::string& name, const fs::path& folder) {
    const bool is_word = name.find_first_of("./") == std::string::npos;
    NamedCard card{is_word ? cards_folder() / (lower_case(name) + ".yaml") : folder / name};
    if (!fs::is_regular_file(card.file)) {
        std::set<std::string> known;
        for (const fs::path& file : fs::directory_iterator(cards_folder())) known.insert(file.stem());
        throw InputError(
            fmt::format("there is no card '{}'. Name {}, or a .yaml file from `warplab bench card`.", name,
                        fmt::join(known, ", ")));
    }
    yaml::read_document(card.file, [&](const YAML::Node& node) { read_card(node, card); });
    return card;
}

NamedCard plain_card() {
    return load_card("t4");
}

}  // namespace warplab
