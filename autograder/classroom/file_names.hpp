// What the name and place of a student's file say about it.
#pragma once

#include "classroom/deliveries.hpp"

namespace warplab {

struct FileName {
    std::string plain;             ///< In lower case, without the marks that copies and uploads gain.
    std::size_t resubmission = 0;  ///< Canvas's -1 or -2.
};

FileName read_name(const std::string& name);

bool has_name(const SentFile& file, const std::string& name);

bool in_folder(const SentFile& file, const std::string& folder);

/// Whether it lies in a folder of the kit that holds no student's work.
bool is_of_kit(const SentFile& file);

/// Whether it is or may hold a kernel: code, an archive, a notebook or a text entry.
bool may_hold_code(const SentFile& file);

/// Without a byte-order mark or carriage returns, which change neither the code nor its line numbers.
std::string plain_source(const SentFile& file);

}  // namespace warplab
