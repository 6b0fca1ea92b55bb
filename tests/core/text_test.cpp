#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "inspect/details.h"
#include "inspect/notation.h"
#include "module/sentence.h"
#include "support.h"
#include "text/disassembler.h"
#include "text/floats.h"
#include "text/labels.h"

namespace spirv {
namespace {

using testing::ElementsAreArray;

constexpr const char* fixtures[] = {
    "cases/forms/dis-color.spvasm",          "cases/forms/dis-no-break-spaces.spvasm",
    "cases/text/bfloat16-and-float8.spvasm", "cases/text/colliding-names.spvasm",
    "cases/text/float-edges.spvasm",         "cases/text/mask-operands-with-parameters.spvasm",
    "cases/text/source-continued.spvasm",    "cases/text/switch-literal-widths.spvasm",
    "cases/text/unknown-opcode.spvasm",      "cases/text/unknown-extended-instruction-set.spvasm",
};

void expect_round_trip(const Module& module) {
  const std::string text = *disassemble(module, IdNames::numbers(module));
  EXPECT_THAT(module_of(text).words().subspan(header_words), ElementsAreArray(module.words().subspan(header_words)))
      << text;
}

TEST(Text, MistypedAssemblyGivesAModuleOrAnErrorInsideTheText) {
  std::mt19937 random(1);
  constexpr std::string_view keys = "%!\"\\;=|(),.-0 \n\r\x1b\xc2xO";
  for (int round = 0; round < 400; ++round) {
    std::string text = fixture_text(fixtures[round % std::size(fixtures)]);
    text[random() % text.size()] = keys[random() % keys.size()];
    if (round % 3 == 0) text.resize(random() % text.size());
    const Result<Assembly> assembly = assemble(text);
    if (assembly) {
      expect_round_trip(assembly->module);
    } else {
      EXPECT_LE(assembly.error().line, std::ranges::count(text, '\n') + 1U);
      EXPECT_LE(assembly.error().column, text.size() + 1);
    }
  }
}

TEST(Text, EveryInstructionOfADamagedModuleCanBeInspected) {
  std::mt19937 random(2);
  for (int round = 0; round < 100; ++round) {
    std::vector<Word> words = fixture_module(fixtures[round % std::size(fixtures)]).write();
    for (int change = 0; change < 4; ++change)
      words[header_words + random() % (words.size() - header_words)] ^= random() % 8;
    const Module module = *Module::read(words);
    expect_round_trip(module);
    const IdNames labels = IdNames::friendly(module);
    const Types types(module);
    for (const Instruction instruction : module) {
      const std::string line = Listing(module, labels, &types).line(instruction);
      EXPECT_THAT(line, testing::HasSubstr(opcode_text(instruction)));
      EXPECT_FALSE(line.contains('\n'));
      EXPECT_LE(named_operands(module, labels, instruction).size(), instruction.operands().size());
      EXPECT_NE(declared_value(types, labels, instruction), "");
      if (const Id id = instruction.result()) EXPECT_EQ(id_labelled(module, labels, labels.text(id)), id);
    }
  }
}

TEST(Text, EveryNarrowFloatSurvivesPrinting) {
  using enum NumberFormat::Kind;
  for (const NumberFormat format :
       {NumberFormat{Float, 16}, NumberFormat{Float, 16, FPEncoding::BFloat16KHR},
        NumberFormat{Float, 8, FPEncoding::Float8E4M3EXT}, NumberFormat{Float, 8, FPEncoding::Float8E5M2EXT}}) {
    for (std::uint64_t bits = 0; bits >> format.bits == 0; ++bits) {
      ASSERT_EQ(parse_float(float_text(bits, format), format).value_or(UINT64_MAX), bits);
    }
  }
}

TEST(Labels, ReplaceIdsOutsideQuotes) {
  const Assembly assembly = assembled("%flag = OpTypeBool %2 = OpUndef %flag %12 = OpTypeVoid");
  const IdNames labels = IdNames::friendly(assembly.module, assembly.names);
  EXPECT_EQ(with_labels(sentence("{} {} {}, 100% of {}", {Ref{1}, Quoted{"\"%1\\"}, Ref{2}, Ref{12}}), labels),
            R"(%flag "\"%1\\" %2, 100% of %void)");
}

TEST(Labels, FollowInstructionsIntoAnotherModule) {
  const Assembly before = assembled("%gone = OpTypeVoid %kept = OpTypeBool");
  const Module after = module_of("%8 = OpTypeSampler %9 = OpTypeBool");
  const InstructionIndex origins[] = {none, 1};
  const IdNames labels = IdNames::friendly(after, carry_names(before.names, before.module, after, origins));
  EXPECT_EQ(labels.text(9), "kept");
  EXPECT_EQ(labels.find("gone"), 0U);
}

}  // namespace
}  // namespace spirv
