#include "wgsl/program/place_functions.h"

namespace spirv::wgsl {
namespace {

using Kind = Node::Kind;

bool is_step(Expression place) { return place->kind == Kind::Member || place->kind == Kind::Index; }

/// The way from a variable to a place, taken apart.
struct Route {
  /// The variable, a choice between the elements of an array of buffers, or what a pointer parameter points to.
  Expression start;
  /// From the start on.
  std::vector<Expression> steps;
  /// The members on the way, with a mark for each index.
  std::string shape;
  std::vector<Expression> indices;
};

Route route_to(Syntax& syntax, Expression place) {
  Route route;
  for (; is_step(place) && place->children[0]->kind != Kind::Alternatives; place = place->children[0])
    route.steps.insert(route.steps.begin(), place);
  route.start = place;
  for (const Expression step : route.steps) {
    route.shape.append(".").append(step->text);
    if (step->kind != Kind::Index) continue;
    const Expression index = step->children[1];
    const bool is_plain =
        index->kind == Kind::Literal && index->text.find_first_not_of("0123456789u") == std::string_view::npos;
    route.indices.push_back(is_plain ? index : syntax.call("u32", {index}));
  }
  return route;
}

std::string_view index_name(Program& program, std::size_t position) {
  return inner_name(program, position == 0 ? "index" : program.syntax.text("index{}", {position + 1}));
}

void follow(Program& program, const Route& route, PlaceFunction& function) {
  Expression& place = function.reference.place;
  std::size_t count = 0;
  for (const Expression step : route.steps) {
    if (step->kind == Kind::Member) {
      place = program.syntax.member(place, step->text);
      continue;
    }
    const std::string_view index = index_name(program, count++);
    place = program.syntax.index(place, program.syntax.literal(index));
    function.parameters += sentence("{}{}: u32", {count > 1 ? ", " : "", index});
  }
  function.counter = index_name(program, count);
}

}  // namespace

std::string PlaceFunction::signature(std::string_view more) const {
  return sentence("({}{}{})", {parameters, parameters.empty() || more.empty() ? "" : ", ", more});
}

std::string_view inner_name(Program& program, std::string_view stem) {
  Expression& name = program.declared_once[program.syntax.text("inner {}", {stem})];
  if (!name) name = program.syntax.literal(program.names.global(stem));
  return name->text;
}

Expression call_on_place(Program& program, std::string_view verb, const Reference& reference, Expressions arguments,
                         const std::function<void(const PlaceFunction&)>& declare) {
  Syntax& syntax = program.syntax;
  const Route route = route_to(syntax, reference.place);
  const auto call = [&](std::string_view key, std::string_view stem, std::vector<Expression> all, auto find_place) {
    Expression& declared = program.declared_once[syntax.text("{} {}", {verb, key})];
    if (!declared) {
      PlaceFunction function{program.names.global(identifier_from(sentence("{}_{}", {verb, stem}))), "", reference};
      declared = syntax.literal(function.name);
      find_place(function);
      declare(function);
    }
    all.insert(all.end(), arguments.begin(), arguments.end());
    return syntax.invoke(declared->text, all, nullptr, Varies);
  };
  const auto call_on = [&](Expression variable) {
    const std::string key = std::string(variable->text) + route.shape;
    return call(key, key, route.indices, [&](PlaceFunction& function) {
      program.place_function_parts += reference.type->kind == Type::Kind::Struct ? reference.type->count : 1;
      function.reference.place = syntax.literal(variable->text);
      follow(program, route, function);
    });
  };

  // A type that holds another twice, many levels deep, has more places than any text could list.
  const bool has_room = program.place_function_parts < 4096 + program.module.size();
  if (has_room && route.start->kind == Kind::Index) {
    std::vector<Expression> calls;
    for (const Expression element : route.start->children[0]->children) calls.push_back(call_on(element));
    return syntax.index(syntax.alternatives(route.start->children[0]->text, calls), route.start->children[1]);
  }
  if (has_room && route.start->kind != Kind::Prefix) return call_on(route.start);

  program.report.need(Directive::PointerParameters);
  const std::string type = pointer_type(program, reference);
  return call(sentence("{} {}", {type, program.types.name(*reference.type)}), program.layouts.stem(*reference.layout),
              {syntax.address_of(reference.place)}, [&](PlaceFunction& function) {
                const std::string_view pointer = inner_name(program, "place");
                function.parameters = sentence("{}: {}", {pointer, type});
                function.reference.place = syntax.prefix("*", syntax.literal(pointer));
                function.counter = index_name(program, 0);
              });
}

}  // namespace spirv::wgsl
