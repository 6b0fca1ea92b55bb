#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <random>

#include "support.h"
#include "transform/cycles.h"
#include "transform/passes.h"

namespace spirv {
namespace {

using testing::ElementsAre;

TEST(LongestIncreasing, IsAsLongAsAQuadraticSearchFinds) {
  std::mt19937 random(1);
  for (std::uint32_t size = 0; size < 60; ++size) {
    std::vector<std::uint32_t> values(size);
    for (std::uint32_t value = 0; value < size; ++value) values[value] = value % 7 == 3 ? none : value;
    std::ranges::shuffle(values, random);
    std::vector<std::size_t> lengths{0};
    std::vector<std::uint32_t> chosen;
    const std::vector<bool> is_member = longest_increasing(values);
    for (std::size_t at = 0; at < size; ++at) {
      std::size_t before = 0;
      for (std::size_t other = 0; other < at; ++other) {
        if (values[other] < values[at]) before = std::max(before, lengths[other + 1]);
      }
      lengths.push_back(values[at] == none ? 0 : before + 1);
      if (is_member[at]) chosen.push_back(values[at]);
    }
    EXPECT_TRUE(std::ranges::is_sorted(chosen));
    EXPECT_EQ(chosen.size(), std::ranges::max(lengths));
  }
}

TEST(NodesOnCycles, AgreesWithTheTransitiveClosure) {
  constexpr std::uint32_t size = 12;
  std::mt19937 random(2);
  for (int round = 0; round < 300; ++round) {
    std::vector<Adjacency::Pair> edges(random() % 24);
    std::vector<std::uint32_t> reaches(size);
    for (auto& [from, to] : edges) {
      from = random() % size;
      to = random() % size;
      reaches[from] |= 1U << to;
    }
    for (std::uint32_t via = 0; via < size; ++via) {
      for (std::uint32_t& row : reaches) row |= row >> via & 1 ? reaches[via] : 0;
    }
    const std::vector<bool> is_on_cycle = nodes_on_cycles(Adjacency(size, edges));
    for (std::uint32_t node = 0; node < size; ++node) EXPECT_EQ(is_on_cycle[node], reaches[node] >> node & 1);
  }
}

TEST(Edits, PutsWhatFollowsOneInstructionAheadOfWhatPrecedesTheNext) {
  const Module module = module_of("%1 = OpTypeVoid\n%2 = OpTypeBool\n%3 = OpTypeSampler\n%4 = OpTypeEvent");
  Edits edits(module);
  EXPECT_FALSE(edits.commit());
  const Word operands[] = {edits.new_id()};
  edits.insert(Place::before(1), Op::TypeQueue, operands);
  edits.move(3, Place::after(0));
  edits.remove(2);
  const Rewrite rewrite = edits.commit().value();
  EXPECT_THAT(rewrite.origins, ElementsAre(0, 3, none, 1));
  const Module result = Module::read(rewrite.words).value();
  EXPECT_EQ(result.definition(5).opcode(), Op::TypeQueue);
  EXPECT_EQ(result.header().bound, 6U);
}

TEST(BrokenModules, GetAResultOrARefusalFromEveryPass) {
  std::mt19937 random(3);
  std::vector<std::string> names;
  for (const std::string folder : {"private-to-local", "global-order", "interface"}) {
    for (const auto& file : std::filesystem::directory_iterator(FIXTURES "/cases/" + folder)) {
      names.push_back("cases/" + folder + "/" + file.path().filename().string());
    }
  }
  std::ranges::sort(names);
  for (const std::string& name : names) {
    const std::vector<Word> original = fixture_module(name).write();
    for (int round = 0; round < 20; ++round) {
      std::vector<Word> words = original;
      const auto any_word = [&]() -> Word& { return words[header_words + random() % (words.size() - header_words)]; };
      for (int change = 0; change < 3; ++change) any_word() = random() % 30;
      const Module module = Module::read(words).value();
      for (const Pass& pass : all_passes()) {
        const Result<Step> step = run_pass(pass, Facts(module));
        if (!step) {
          EXPECT_THAT(step.error().message, testing::StartsWith(std::string(pass.name) + " cannot run: "));
        } else if (step->module) {
          EXPECT_FALSE(run_pass(pass, Facts(*step->module)).value().module) << name << " " << pass.name;
        }
      }
    }
  }
}

}  // namespace
}  // namespace spirv
