#include "bot/play/unpacking.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include <algorithm>
#include <clocale>
#include <fstream>
#include <memory>

#include "bot/play/entrant_files.hpp"
#include "common/identity/home.hpp"
#include "common/identity/secret.hpp"
#include "common/process/spawn.hpp"
#include "common/text/unicode.hpp"

namespace inarow::bot {
namespace {

namespace fs = std::filesystem;

constexpr int deepest_folder = 32;

/// A lock beside the folder shows that its process lives.
struct Scratch {
  fs::path path = absolute(user_folder()) / "unpacked" / base32(secure_random(), 12);
  Descriptor lock = open_lock(path);

  Scratch() {
    flock(lock.number(), LOCK_EX);
    std::error_code error;
    for (const fs::path& other : listing_of(path.parent_path(), error)) {
      if (is_directory(other, error) && flock(open_lock(other).number(), LOCK_EX | LOCK_NB) == 0)
        discard(other);
    }
    create_directory(path);
  }
  ~Scratch() { discard(path); }

  static Descriptor open_lock(const fs::path& folder) {
    if (const auto error = make_private_folder(folder.parent_path()))
      throw std::system_error(error, "cannot make " + folder.parent_path().string());
    return Descriptor(
        open((folder.string() + ".lock").c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0600));
  }

  static void discard(const fs::path& folder) {
    std::error_code ignored;
    remove_all(folder, ignored);
    remove(fs::path(folder) += ".lock", ignored);
  }
};

/// libarchive gives names in the encoding of the thread's locale.
struct Utf8Names {
  locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  locale_t before = uselocale(utf8);

  ~Utf8Names() {
    uselocale(before);
    if (utf8 != nullptr) freelocale(utf8);
  }
};

/// Windows may have written it.
fs::path member_path(const char* name) {
  std::string text = name != nullptr ? name : "";
  std::ranges::replace(text, '\\', '/');
  return text;
}

/// No chain of such paths and links can lead out of the folder that it starts in.
bool only_descends(const fs::path& path) {
  return path.is_relative() && std::ranges::count(path, fs::path("..")) == 0;
}

template <class Work>
Parsed<void> refusal_of(const fs::path& file, Work work) {
  std::string cause;
  try {
    work();
    return {};
  } catch (const std::system_error& error) {
    // That is no fault of the student's.
    if (const int code = error.code().value(); code == ENOSPC || code == EDQUOT) {
      throw std::runtime_error(fmt::format("there is no room to unpack {} in {}. Free some space",
                                           printable(file.filename().string()),
                                           user_folder().string()));
    }
    cause = ascii_lower(error.code().message());
  } catch (const std::runtime_error& error) {
    cause = printable(error.what());
  }
  return failure(
      fmt::format("{} cannot be unpacked: {}", printable(file.filename().string()), cause));
}

}  // namespace

std::string archive_stem(const fs::path& file) {
  const std::string name = file.filename();
  for (const std::string_view suffix :
       {".zip", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz", ".7z", ".rar"}) {
    if (ascii_lower(name).ends_with(suffix)) return name.substr(0, name.size() - suffix.size());
  }
  return {};
}

bool is_archive(const fs::path& file) {
  return !archive_stem(file).empty() && type_of(file) == fs::file_type::regular;
}

const fs::path& scratch_folder() {
  static const Scratch scratch;
  return scratch.path;
}

Parsed<void> Unpacker::unpack(const fs::path& file, const fs::path& folder) {
  return refusal_of(file, [&] { read_members(file, folder); });
}

Parsed<void> Unpacker::copy(const fs::path& from, const fs::path& to) {
  return refusal_of(from, [&] {
    for (const fs::path& file : files_under(from)) {
      charge(file_size(file), 1);
      const fs::path target = file == from ? to : to / file.lexically_relative(from);
      create_directories(target.parent_path());
      copy_file(file, target, fs::copy_options::overwrite_existing);
      permissions(target, fs::perms::owner_all);
    }
  });
}

void Unpacker::charge(std::uintmax_t bytes, std::ptrdiff_t files) {
  bytes_ += bytes;
  files_ += files;
  if (bytes_ > static_cast<std::uintmax_t>(limits_.bytes))
    throw std::runtime_error(fmt::format("it is over the limit of {} MiB", limits_.bytes >> 20));
  if (files_ > limits_.files)
    throw std::runtime_error(fmt::format("it is over the limit of {} files", limits_.files));
}

void Unpacker::read_members(const fs::path& file, const fs::path& folder) {
  const Utf8Names names;
  const std::unique_ptr<archive, int (*)(archive*)> reader(archive_read_new(), archive_read_free);
  for (const auto support : {archive_read_support_format_zip, archive_read_support_format_tar,
                             archive_read_support_format_7zip, archive_read_support_format_rar,
                             archive_read_support_format_rar5, archive_read_support_filter_gzip,
                             archive_read_support_filter_bzip2, archive_read_support_filter_xz}) {
    support(reader.get());
  }
  const auto damage = [&reader] {
    const char* const cause = archive_error_string(reader.get());
    return std::runtime_error(fmt::format("it is damaged, or no archive that can be read ({})",
                                          trimmed(cause != nullptr ? cause : "it ends early")));
  };
  std::string piece(std::size_t{64} << 10U, '\0');
  if (archive_read_open_filename(reader.get(), file.c_str(), piece.size()) != ARCHIVE_OK)
    throw damage();
  create_directories(folder);

  archive_entry* member = nullptr;
  for (int status = 0; (status = archive_read_next_header(reader.get(), &member)) != ARCHIVE_EOF;) {
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) throw damage();
    if (archive_entry_is_encrypted(member) != 0) throw std::runtime_error("it has a password");
    const fs::path name = member_path(archive_entry_pathname(member));
    const fs::path twin = member_path(archive_entry_hardlink(member));
    const fs::path link = member_path(archive_entry_symlink(member));
    if (!only_descends(name) || !only_descends(twin))
      throw std::runtime_error(in_quotes(name.string()) + " leads outside its folder");
    if (name.empty() || std::distance(name.begin(), name.end()) > deepest_folder)
      throw std::runtime_error("it has a file whose name cannot be read, or that lies too deep");
    // Folders count too, whether or not the archive lists them.
    charge(0, 1);
    fs::path target = folder;
    for (const fs::path& part : name) {
      if (type_of(target) == fs::file_type::symlink)
        throw std::runtime_error(in_quotes(name.string()) + " leads through a link");
      if (create_directory(target)) charge(0, 1);
      target /= part;
    }

    std::ofstream output;
    if (!twin.empty()) {
      charge(file_size(folder / twin));
      if (twin != name) create_hard_link(folder / twin, target);
    } else if (!link.empty()) {
      // Others are left out and not refused, since any virtual environment has them.
      if (only_descends(link)) create_symlink(link, target);
    } else if (archive_entry_filetype(member) == AE_IFREG && target.has_filename()) {
      fs::remove(target);
      output.open(target, std::ios::binary);
      permissions(target, fs::perms::owner_all);
    }
    while (const auto size = archive_read_data(reader.get(), piece.data(), piece.size())) {
      if (size < 0) throw damage();
      charge(static_cast<std::uintmax_t>(size));
      if (output.is_open() && !output.write(piece.data(), size).flush())
        throw std::system_error(errno, std::generic_category());
    }
  }
}

}  // namespace inarow::bot
