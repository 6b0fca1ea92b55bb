// Runs shaders for runner.js. Standard input holds words: the number of jobs, and for each the fields of a `Job`, with
// a `Description` and contents for each resource. Every list starts with its length. Standard output gets the contents
// of each resource after its job, and then the job's time.
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "job.h"

namespace {

Words read_words(std::size_t count) {
  Words words(count);
  if (std::fread(words.data(), sizeof(std::uint32_t), count, stdin) == count) return words;
  std::fputs("The input ends in the middle of a job.\n", stderr);
  std::exit(2);
}

std::uint32_t read_word() { return read_words(1)[0]; }
Words read_list() { return read_words(read_word()); }
void write_words(const Words& words) { std::fwrite(words.data(), sizeof(std::uint32_t), words.size(), stdout); }

}  // namespace

int main() {
  const Device device;
  for (std::uint32_t jobs = read_word(); jobs > 0; --jobs) {
    Job job{read_list(), read_list(), read_list(), read_list(), read_list(), read_word(), {}};
    for (std::uint32_t count = read_word(); count > 0; --count) {
      Words fields = read_list();
      fields.resize(sizeof(Description) / sizeof(std::uint32_t));
      Description description;
      std::memcpy(&description, fields.data(), sizeof description);
      job.resources.emplace_back(device, description, read_list());
    }
    const std::uint32_t time = run(device, job);
    for (Resource& resource : job.resources) write_words(resource.download());
    write_words({time});
    // If the driver crashes, the output so far tells which job did it.
    std::fflush(stdout);
  }
}
