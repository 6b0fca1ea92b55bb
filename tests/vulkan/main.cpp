// Runs compute shaders for runner.js. Standard input holds words: the number of jobs, and for each its code, its number
// of buffers, and each buffer's VkDescriptorType and contents. Code and contents start with their length. Standard
// output gets the contents of every buffer after its job.
#include <cstdio>
#include <cstdlib>

#include "device.h"

namespace {

Words read_words(std::size_t count) {
  Words words(count);
  if (std::fread(words.data(), sizeof(std::uint32_t), count, stdin) == count) return words;
  std::fputs("The input ends in the middle of a job.\n", stderr);
  std::exit(2);
}

std::uint32_t read_word() { return read_words(1)[0]; }

}  // namespace

int main() {
  Device device;
  for (std::uint32_t jobs = read_word(); jobs > 0; --jobs) {
    const Words code = read_words(read_word());
    std::vector<Buffer> buffers(read_word());
    for (Buffer& buffer : buffers) {
      buffer.type = static_cast<VkDescriptorType>(read_word());
      buffer.words = read_words(read_word());
    }
    device.run(code, buffers);
    for (const Buffer& buffer : buffers) {
      std::fwrite(buffer.words.data(), sizeof(std::uint32_t), buffer.words.size(), stdout);
    }
    // If the driver crashes, the output so far tells which job did it.
    std::fflush(stdout);
  }
}
