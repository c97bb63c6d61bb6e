#pragma once

#include <type_traits>

namespace memcard::detail {

template <class Signature>
class FunctionRef;

/// A callback that neither owns nor allocates. It must not outlive the lambda that it was made from.
template <class Return, class... Arguments>
class FunctionRef<Return(Arguments...)> {
 public:
  template <class Function>
    requires std::is_invocable_r_v<Return, const Function&, Arguments...>
  FunctionRef(const Function& function)
      : function_{&function}, call_{[](const void* target, Arguments... arguments) -> Return {
          return (*static_cast<const Function*>(target))(static_cast<Arguments&&>(arguments)...);
        }} {}

  Return operator()(Arguments... arguments) const {
    return call_(function_, static_cast<Arguments&&>(arguments)...);
  }

 private:
  const void* function_;
  Return (*call_)(const void*, Arguments...);
};

}  // namespace memcard::detail
