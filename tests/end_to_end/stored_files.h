#ifndef TESTS_END_TO_END_STORED_FILES_H_
#define TESTS_END_TO_END_STORED_FILES_H_

#include <zstd.h>

#include <map>
#include <string>

#include "tests/end_to_end/test_run.h"

namespace twinzero {

// A private copy of the stored files, with the compressed ones expanded.
inline Path Unpack(const char* version = "v1") {
  const Path stored = Path("tests/data/stored") / version;
  Path folder = FreshFolder();
  for (const auto& entry : std::filesystem::recursive_directory_iterator(stored)) {
    if (entry.is_directory()) continue;
    Path copy = folder / entry.path().lexically_relative(stored);
    std::string bytes = Must(ReadFile(entry.path(), 1 << 20));
    if (copy.extension() == ".zst") {
      std::string whole(ZSTD_getFrameContentSize(bytes.data(), bytes.size()), '\0');
      CHECK_EQ(ZSTD_decompress(whole.data(), whole.size(), bytes.data(), bytes.size()),
               whole.size());
      bytes = std::move(whole);
      copy.replace_extension();
    }
    CHECK_OK(CreateDirectories(copy.parent_path()));
    CHECK_OK(WriteFileAtomically(copy, bytes));
  }
  return folder;
}

// The contents of every file under a folder.
inline std::map<Path, std::string> FilesIn(const Path& folder) {
  std::map<Path, std::string> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files[entry.path()] = Must(ReadFile(entry.path(), 1 << 30));
  }
  return files;
}

}  // namespace twinzero

#endif  // TESTS_END_TO_END_STORED_FILES_H_
