// WGSL has no arrays of buffers, textures or samplers. Each element is a variable of its own, and a statement that
// indexes such an array at run time becomes a switch with a copy of the statement for each element.
#include "wgsl/operations/body.h"

namespace spirv::wgsl {
namespace {

using Kind = Statement::Kind;

/// Enough for a texture and a sampler that are each chosen from the longest array.
constexpr std::size_t most_copies = 256;

bool is_choice(Expression expression) {
  return expression->kind == Node::Kind::Index && expression->children[0]->kind == Node::Kind::Alternatives;
}

Expression find_choice(Expression expression) {
  if (!expression || !(expression->traits & Chooses)) return nullptr;
  if (is_choice(expression)) return expression;
  for (const Expression child : expression->children) {
    if (const Expression found = find_choice(child)) return found;
  }
  return nullptr;
}

/// Takes the same element from every array that has this selector, such as the two of a combined image sampler.
Expression with_element(Syntax& syntax, Expression expression, Expression selector, std::size_t element) {
  if (!expression || !(expression->traits & Chooses)) return expression;
  if (is_choice(expression) && expression->children[1] == selector) {
    const Expressions alternatives = expression->children[0]->children;
    return alternatives[std::min(element, alternatives.size() - 1)];
  }
  std::vector<Expression> children;
  for (const Expression child : expression->children)
    children.push_back(with_element(syntax, child, selector, element));
  return syntax.with_children(expression, children);
}

bool chooses(Expression expression) { return expression && (expression->traits & Chooses); }

void expand(Body& body, Statement& statement, std::size_t copies) {
  if (!chooses(statement.value) && !chooses(statement.target)) return;
  const Expression choice = find_choice(chooses(statement.value) ? statement.value : statement.target);
  const std::size_t count = choice ? choice->children[0]->children.size() : 0;
  if (!choice || copies * count > most_copies || (statement.kind != Kind::Assign && statement.kind != Kind::Evaluate)) {
    body.refuse(why::resource_choice);
    return;
  }
  Statement cases{.kind = Kind::Switch, .value = choice->children[1], .instruction = statement.instruction};
  for (std::size_t element = 0; element < count; ++element) {
    Statement copy = statement;
    copy.target = with_element(body.syntax, statement.target, cases.value, element);
    copy.value = with_element(body.syntax, statement.value, cases.value, element);
    cases.body.push_back(
        {.kind = Kind::Case, .text = element + 1 < count ? body.syntax.text("case {}", {element}) : "default"});
    expand(body, copy, copies * count);
    cases.body.back().body.push_back(std::move(copy));
  }
  statement = std::move(cases);
}

}  // namespace

void spell_out_choices(Body& body, Statement& statement) { expand(body, statement, 1); }

}  // namespace spirv::wgsl
