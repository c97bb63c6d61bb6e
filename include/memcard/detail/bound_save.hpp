#pragma once

#include "memcard/detail/attachments.hpp"
#include "memcard/detail/save_base.hpp"

namespace memcard::detail {

/// A save of an object that lives elsewhere, and whose type is known only at run time.
class BoundSave final : public SaveBase, private Trailer {
 public:
  /// Sees the record once the object has been read from it. A failure that it sets counts as the load's own.
  using Judge = FunctionRef<void(const Document&, Result&)>;

  BoundSave(const RecordType& type, void* object, Card& card, std::string_view game,
            const SaveOptions& options)
      : SaveBase{type, &card, nullptr, game, options} {
    rebind(object);
  }
  ~BoundSave() { close(); }

  Result load(Judge judge) {
    judge_ = &judge;
    const Result result = SaveBase::load();
    judge_ = nullptr;
    return result;
  }

  /// Goes on with another object of the same type.
  void rebind(void* object) { bind(object, buffer_, this); }

 private:
  void read(const Document* document, Result& result) override {
    attachments_.read(document, result);
    if (document != nullptr && judge_ != nullptr) (*judge_)(*document, result);
  }
  Cause append(Buffer& record, Commit& commit) override { return attachments_.append(record, commit); }

  HeapBuffer buffer_;
  HeapAttachments attachments_;
  const Judge* judge_ = nullptr;
};

}  // namespace memcard::detail
