#pragma once

#include <cstdint>
#include <string_view>

#include "memcard/detail/save_access.hpp"
#include "memcard/save.hpp"

namespace memcard {

struct PartOptions {
  std::uint32_t version = 1;
};

struct PartInfo {
  std::string_view name;
  /// A typed record, as `decode` and `Document` read.
  Bytes record;
  /// True when a `Part` holds it in this run.
  bool claimed = false;
};

using PartVisitor = detail::FunctionRef<void(const PartInfo&)>;

/// Visits the parts in `Document::parts()`. False when the bytes are malformed.
bool list_parts(Bytes section, PartVisitor visit);
/// Visits the parts that a save last loaded or stored. Each store carries the unclaimed ones unchanged.
void list_parts(detail::SaveBase& save, PartVisitor visit);
/// Leaves an unclaimed part out of the next store. False when there is none of that name.
bool drop_part(detail::SaveBase& save, std::string_view name);

namespace detail {

class PartBase : public Attachments::Claim {
 public:
  PartBase(const PartBase&) = delete;
  PartBase& operator=(const PartBase&) = delete;

  /// How `data` was last loaded. Unless it is `empty` or tests true, the stored part is carried unchanged
  /// and `data` is not saved, and each store tells the error hook so.
  [[nodiscard]] const Result& status() const { return status_; }
  /// Saves `data` from now on, in place of a stored part that could not be loaded.
  void overwrite();

 protected:
  PartBase(const RecordType& type, SaveBase& save, std::string_view name, const PartOptions& options);
  ~PartBase() = default;

  void attach(void* object, Buffer& scratch);
  /// Leaves the last value with the save, for its later stores.
  void detach();

 private:
  void loaded() override;
  Cause storing() override;
  [[nodiscard]] bool holds(std::string_view name) const override { return name == name_; }
  [[nodiscard]] bool is_saved() const { return status_ || status_.status == Status::empty; }
  Cause write_value();
  void report_status() const;

  const RecordType& type_;
  SaveBase& save_;
  void* object_ = nullptr;
  Buffer* scratch_ = nullptr;
  std::uint32_t version_;
  Text<limits::name_bytes + 1> name_;
  Result status_;
};

}  // namespace detail

/// A named value with a version of its own, such as a mod's, that loads and commits with a `Save` or `Slots`.
/// It can be made before or after the load, and destroyed before or after the save.
template <class T>
class Part final : public detail::PartBase {
 public:
  Part(detail::SaveBase& save, std::string_view name, const PartOptions& options = {})
      : PartBase{detail::record_type<T>, save, name, options} {
    attach(__builtin_addressof(data), scratch_);
  }
  ~Part() { detach(); }

  T data = T();

 private:
  detail::BufferFor<T> scratch_;
};

}  // namespace memcard
