// These are the rules for a function's signature, and for the calls and returns that have to agree with it.
#include <algorithm>

#include "semantics/type_comparison.h"
#include "validate/flow/codes.h"
#include "validate/flow/flow.h"
#include "validate/form/form.h"
#include "validate/memory/memory.h"

namespace spirv::validate {
namespace {

void check_parameters(Context& context, Instruction function, Type type) {
  const Module& module = context.module();
  std::size_t count = 0;
  for (InstructionIndex index = function.index() + 1; index < module.size(); ++index) {
    const Instruction at = module[index];
    if (at.opcode() == Op::Label || at.opcode() == Op::FunctionEnd || at.opcode() == Op::Function) break;
    if (at.opcode() != Op::FunctionParameter || count++ >= type.parameters().size()) continue;
    const Type wanted = type.parameters()[count - 1];
    if (!context.is_sound(at) || !context.is_trusted(at.type()) || at.type() == wanted.id()) continue;
    context
        .error(code::function_signature, at, "The parameter {} is {}, where the function's type {} has {}.{}",
               {at, Described{at.type()}, Ref{type.id()}, Described{wanted.id()}, Difference{at.type(), wanted.id()}})
        .mark_result_type();
    context.set_unsound(at);
  }
  if (count == type.parameters().size()) return;
  context
      .error(code::function_signature, function, "{} has {}, where its type {} has {}.",
             {function, counted(count, "parameter"), Ref{type.id()}, type.parameters().size()})
      // spirv-val notices only parameters that are too many.
      .as_warning(count < type.parameters().size());
}

void check_function(Context& context, Instruction at) {
  const Type type = context.type(at.argument(1));
  if (!type.is(TypeKind::Function)) return report_wrong_kind(context, at, at.argument(1), "a function type");
  if (at.type() != type.return_type().id()) {
    context
        .error(code::function_signature, at, "{} returns {}, where its type {} returns {}.{}",
               {at, Described{at.type()}, Ref{type.id()}, Described{type.return_type().id()},
                Difference{at.type(), type.return_type().id()}})
        .mark_result_type();
  }
  check_parameters(context, at, type);
}

void check_pointer_argument(Context& context, Instruction at, std::size_t position, StorageClass storage) {
  using enum StorageClass;
  const Instruction argument = context.definition(at.argument(position));
  if (storage == StorageBuffer) {
    if (!context.require(Capability::VariablePointersStorageBuffer, at,
                         "An argument that points into StorageBuffer storage")) {
      context.last().mark_argument(position);
    }
    return;
  }
  if (storage == UniformConstant || (storage == Workgroup && context.has(Capability::VariablePointers))) return;
  if (!std::ranges::contains(
          std::initializer_list{Function, Private, Workgroup, AtomicCounter, TileImageEXT, TileAttachmentQCOM},
          storage)) {
    context.error(
        code::wrong_arguments, at,
        "The argument {} points into {} storage, and such a logical pointer cannot be passed. Pass its value.",
        {argument, storage});
  } else if (!is_variable(argument.opcode()) && argument.opcode() != Op::FunctionParameter &&
             !context.is_faulted(argument)) {
    context.error(code::wrong_arguments, at,
                  "The pointer argument {} comes from an {}, where it has to be a variable or a parameter. Pass a copy "
                  "in a variable.",
                  {argument, argument.opcode()});
  }
}

/// DXC passes pointers to look-alike types, and mends that later.
bool is_excused_before_legalization(const Context& context, Type given, Type wanted) {
  return context.options().before_hlsl_legalization &&
         context.facts().type_comparison().match_logically(given.pointee(), wanted.pointee());
}

void check_call(Context& context, Instruction at) {
  const Instruction callee = context.definition(at.argument(0));
  const Type type = context.type(callee.argument(1));
  if (!type.is(TypeKind::Function) || !context.is_trusted(type.id()) || callee.type() != type.return_type().id())
    return;
  context.expect_result_type(at, callee.type(), "what the function returns");
  const std::span<const Id> arguments = at.arguments().subspan(1);
  if (arguments.size() != type.parameters().size()) {
    context.error(code::wrong_arguments, at, "{} takes {}, and this call gives {}.",
                  {callee, counted(type.parameters().size(), "argument"), arguments.size()});
    return;
  }
  for (std::size_t position = 0; position < arguments.size(); ++position) {
    const Type wanted = type.parameters()[position];
    const Type given = context.type_of(arguments[position]);
    if (given != wanted && !is_excused_before_legalization(context, given, wanted)) {
      context
          .error(code::wrong_arguments, at, "The argument {} is {}, where parameter {} of {} is {}.{}",
                 {Ref{arguments[position]}, Described{given.id()}, position, callee, Described{wanted.id()},
                  Difference{given.id(), wanted.id()}})
          .mark_argument(position + 1);
    } else if (wanted.is_pointer() && is_logical(context, wanted.storage_class())) {
      check_pointer_argument(context, at, position + 1, wanted.storage_class());
    }
  }
}

void check_return(Context& context, Instruction at) {
  const Module& module = context.module();
  const Block* block = module.block_of(at.index());
  const Instruction function = block ? module[module.functions()[block->function].begin] : Instruction();
  if (context.is_faulted(function)) return;
  const bool is_void = context.result_type(function).is_void();
  const Id value = at.argument(0);
  if (at.opcode() == Op::Return) {
    if (is_void) return;
    context.error(code::wrong_return, at, "{} returns {}, so it needs OpReturnValue.",
                  {function, Described{function.type()}});
  } else if (is_void) {
    context.error(code::wrong_return, at, "{} returns void, so it needs OpReturn and no {}.", {function, Ref{value}});
  } else if (context.type_id(value) != function.type()) {
    context.error(code::wrong_return, at, "The value {} is {}, where {} returns {}.{}",
                  {Ref{value}, Described{value}, function, Described{function.type()},
                   Difference{context.type_id(value), function.type()}});
  }
}

/// Reports each call of an entry point, and each call that closes a cycle.
class CallWalk {
 public:
  explicit CallWalk(Context& context)
      : context_(context), module_(context.module()), states_(module_.functions().size()), is_entry_(states_.size()) {}

  void run() {
    std::vector<FunctionIndex> roots;
    for (const EntryPoint& entry : context_.entry_points()) {
      const FunctionIndex function = module_.find_function(entry.function);
      if (function == none) continue;
      is_entry_[function] = true;
      roots.push_back(function);
    }
    for (const FunctionIndex root : roots) walk(root, true);
    for (FunctionIndex function = 0; function < states_.size(); ++function) walk(function, false);
  }

 private:
  enum class State : std::uint8_t { New, Open, Done };
  struct Frame {
    FunctionIndex function;
    InstructionIndex next;
  };

  void walk(FunctionIndex root, bool is_reached) {
    std::vector<Frame> stack;
    const auto open = [&](FunctionIndex function) {
      if (states_[function] != State::New) return;
      states_[function] = State::Open;
      stack.push_back({function, module_.functions()[function].begin});
    };
    for (open(root); !stack.empty();) {
      auto& [function, next] = stack.back();
      const InstructionIndex end = module_.functions()[function].end;
      while (next < end && module_.opcode(next) != Op::FunctionCall) ++next;
      if (next == end) {
        states_[function] = State::Done;
        stack.pop_back();
        continue;
      }
      const Instruction call = module_[next++];
      const FunctionIndex callee = module_.find_function(call.argument(0));
      if (callee == none) continue;
      judge(call, function, callee, is_reached);
      open(callee);
    }
  }

  void judge(Instruction call, FunctionIndex caller, FunctionIndex callee, bool is_reached) {
    const Ref called{call.argument(0)};
    if (is_entry_[callee]) {
      context_.error(code::illegal_call, call,
                     "{} is an entry point, which nothing may call. Move its body to another function.", {called});
    } else if (states_[callee] == State::Open && is_reached && context_.has(Capability::Shader)) {
      context_
          .error(code::illegal_call, call, "{} calls {}, which leads back to it, and a shader may not be recursive.",
                 {Ref{module_.functions()[caller].id}, called})
          .mark_argument(0)
          .standalone("None", 4634)
          // spirv-val holds only Vulkan's shaders to this.
          .as_warning(!context_.is_vulkan());
    }
  }

  Context& context_;
  const Module& module_;
  std::vector<State> states_;
  std::vector<bool> is_entry_;
};

}  // namespace

void add_function_rules(Rules& rules) {
  rules.on(Op::Function, check_function);
  rules.on(Op::FunctionCall, check_call);
  rules.on({Op::Return, Op::ReturnValue}, check_return);
  rules.on_module([](Context& context) { CallWalk(context).run(); });
}

}  // namespace spirv::validate
